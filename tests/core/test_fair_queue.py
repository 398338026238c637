from contextlib import ExitStack

from jkz.core.fair_queue import FairQueue, on_behalf_of


def test_repositories_take_turns_and_a_thread_may_leave_early():
    queue, places, served = FairQueue(), {}, []
    for name in ("1a", "1b", "1c", "2a", "2b", "2c", "3a"):
        with on_behalf_of(int(name[0])):
            places[name] = (stack := ExitStack(), stack.enter_context(queue.joined()))
    places.pop("2a")[0].close()

    while places:
        [first] = [name for name, (_, woken) in places.items() if woken.is_set()]
        served.append(first)
        places.pop(first)[0].close()

    assert served == ["1a", "2b", "3a", "1b", "2c", "1c"]
