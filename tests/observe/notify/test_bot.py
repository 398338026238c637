import threading

import pytest
from structlog.testing import capture_logs

from jkz.core.usage import Usage
from jkz.db.calls import Account, save_call
from jkz.db.database import drop_cursor
from jkz.db.monitor import StoredAlert, save_alerts
from jkz.domain.cost import Call
from jkz.domain.notifications import Alert
from jkz.domain.reconcile.notifications import move_notification
from jkz.domain.subject import Subject
from jkz.domain.user_actions import ButtonOffer
from jkz.observe.notify.outbox import SendError
from jkz.observe.notify.telegram import Telegram
from tests.observe.notify.conftest import HOSTILE, run_of
from tests.support.processes import eventually
from tests.support.telegram import (
    APPROVER,
    ELSEWHERE,
    STRANGER,
    SUPERGROUP,
    USERNAME,
    RefusalError,
    labels,
    too_many,
)


def ask(jkz, telegram, command, **sender):
    before = len(telegram.messages)
    telegram.write(command, **sender)
    jkz.poll()
    return telegram.messages[before:]


def block(jkz, telegram):
    run = jkz.store(run_of(12, "building", "blocked"))
    jkz.add(**move_notification(7, run).model_dump())
    jkz.send()
    return run, telegram.messages[-1]


def test_a_press_becomes_one_user_action_however_often_it_is_made_or_read(serve, telegram, database_settings):
    jkz = serve(**telegram.env(), **database_settings)
    run, message = block(jkz, telegram)
    assert message["text"].startswith("acme/shop#12: The run is blocked\nTotal the cart\nIt broke.")
    assert labels(message) == ["Resume", "Stop"]
    telegram.press(message, "Resume")
    jkz.poll()
    # As if it had died before it stored the offset. Telegram then refuses a second answer.
    with jkz.engine.begin() as connection:
        drop_cursor(connection, "telegram-8000000001")
    telegram.press(message, "Resume")
    telegram.press(message, "Stop", data="\0 no token")
    jkz.poll()
    [action] = jkz.actions(12)
    assert (action.via, action.verb, action.login) == ("chat", "resume", f"(telegram {APPROVER})")
    assert action.offer == ButtonOffer(at=jkz.outbox()[0].at, move_id=run.move_id)
    assert jkz.woken == [Subject(7, 12)]
    assert [answer.split(".")[0] for answer in telegram.answers] == [
        "On record",
        "This button was pressed before",
        "This button has expired",
    ]


def test_a_run_that_has_moved_voids_its_buttons_and_a_late_message_gets_none(chatting, telegram):
    _, message = block(chatting, telegram)
    resumed = chatting.store(run_of(12, "building", "blocked", "building"))
    chatting.add(**move_notification(7, resumed).model_dump() | {"level": "notice"})
    chatting.store(run_of(12, "building", "blocked", "building", "reviewing"))
    chatting.send()
    telegram.press(message, "Stop")
    chatting.poll()
    assert (chatting.actions(12), labels(telegram.messages[1])) == ([], [])
    assert "has moved" in telegram.answers[0]


def test_strangers_and_other_chats_learn_nothing_and_spend_no_button(chatting, telegram):
    _, message = block(chatting, telegram)
    for sender in ({"by": STRANGER}, {"chat": ELSEWHERE}, {"by": STRANGER, "chat": STRANGER}):
        assert ask(chatting, telegram, "/status", **sender) == []
    telegram.press(message, "Stop", by=STRANGER)
    telegram.press(message | {"chat": {"id": ELSEWHERE, "type": "group"}}, "Stop")
    chatting.poll()
    assert (telegram.answers, chatting.actions(12)) == (["You may not use this button."] * 2, [])
    assert telegram.calls.count("sendMessage") == 1
    telegram.press(message, "Stop")
    chatting.poll()
    assert len(chatting.actions(12)) == 1


def test_idle_work_can_be_started_only_where_someone_may_act(serve, telegram):
    for number, approvers in enumerate(("", f"1, {APPROVER}"), 1):
        jkz = serve(**telegram.env() | {"JKZ_APPROVER_IDS": approvers})
        jkz.add(f"Idle {number}", kind="idle", repository_id=7, number=number)
        jkz.send()
    assert [labels(message) for message in telegram.messages] == [[], ["Start"]]


def test_idle_work_that_has_moved_before_the_notification_gets_no_buttons(chatting, telegram):
    chatting.add("Ready issues", kind="idle", repository_id=7, number=12)
    chatting.store(run_of(12, "ready", "planning"))
    chatting.send()
    assert labels(telegram.messages[0]) == []


def test_health_names_warnings_whatever_else_stands_and_counts_no_notice(chatting, telegram):
    def stand(check, level, count, at):
        alerts = [Alert(key=f"{check}:{n}", check=check, level=level, text=check) for n in range(count)]
        with chatting.engine.begin() as connection:
            save_alerts(connection, [StoredAlert(alert, at, at) for alert in alerts])
        return ask(chatting, telegram, "/health")[0]["text"]

    assert stand("restored quota", "notice", 1, 1).startswith("All is well.")
    assert stand("stalled runs", "warning", 1, 2).startswith("Needs a look:\n- stalled runs")
    stand("stalled runs", "warning", 20, 2)
    crowded = stand("SLO breaches", "warning", 1, 1)
    assert ("- SLO breaches" in crowded, "and 19 more" in crowded) == (True, True)


def test_a_long_status_is_split_and_each_button_stays_with_its_item(chatting, telegram):
    assert "Nothing waits" in ask(chatting, telegram, "/status")[0]["text"]
    for issue in range(1, 11):
        run = run_of(issue, "building", "blocked", title=HOSTILE[:10] + "\U0001f600" * 300)
        reason = run.moves[-1].model_copy(update={"reason": "\U0001f4a5" * 300})
        chatting.store(run.changed(moves=(run.moves[0], reason)))
    first, *_, last = ask(chatting, telegram, "/status")
    assert first["text"].startswith("Waiting for a person (8 of 10)\n\n1. acme/shop#1\n@\u200beveryone")
    for message in (first, last):
        assert all(f"{label.split()[0]} acme/shop#" in message["text"] for label in labels(message))
    telegram.press(last, "8. Stop")
    chatting.poll()
    assert [action.verb for action in chatting.actions(8)] == ["stop"]


def test_health_and_cost(chatting, telegram):
    assert ask(chatting, telegram, "/health")[0]["text"].startswith("All is well.\n\nUp: Database, Redis.")
    chatting.parts["agents worker"] = False
    assert "Needs a look:\n- agents worker is down." in ask(chatting, telegram, "/health")[0]["text"]
    with chatting.engine.begin() as connection:
        for id_, (role, usd) in enumerate((("judge", 0.5), ("builder", 2), ("judge", 0.25))):
            usage = Usage(requests=1, input_tokens=900, output_tokens=100, usd=usd)
            call = Call(str(id_), role, "openai", "service", "model", usage, 1, "answered", None)
            save_call(connection, Account(Subject(7, 12), "round", "review", 1), call)
    assert ask(chatting, telegram, "/cost")[0]["text"].splitlines()[:4] == [
        "Today (UTC): $2.75, for 3,000 tokens. The day's budget is $200.00.",
        "- judge: $0.75",
        "- builder: $2.00",
        "Last 7 days: $2.75, for 3,000 tokens.",
    ]


def test_only_commands_for_this_bot_are_answered_and_each_once(chatting, telegram):
    telegram.push(message={"chat": "unreadable"})
    typed = ("/start", f"/HELP@{USERNAME}", "/approve 12", "/status@another_bot", "good morning", "")
    assert [len(ask(chatting, telegram, text)) for text in typed] == [1, 1, 1, 0, 0, 0]
    assert all("never here" in text for text in telegram.texts())


def test_the_bot_still_reads_updates_when_the_ids_start_anew(chatting, telegram):
    ask(chatting, telegram, "/help")
    chatting.poll()
    telegram.rest_for_a_week()
    assert len(ask(chatting, telegram, "/help")) == 1


def test_the_bot_moves_with_its_group_but_not_with_another(chatting, telegram):
    _, before = block(chatting, telegram)
    telegram.push(message={"chat": {"id": ELSEWHERE}, "migrate_to_chat_id": -5})
    telegram.migrate(announce=True)
    [answer] = ask(chatting, telegram, "/help", chat=SUPERGROUP)
    telegram.press(before, "Stop")
    chatting.poll()
    assert (answer["chat"]["id"], len(chatting.actions(12))) == (SUPERGROUP, 1)


def test_an_answer_waits_out_a_429_and_one_that_fails_is_not_tried_for_ever(chatting, telegram, monkeypatch):
    waits = []
    monkeypatch.setattr("jkz.observe.bot.time.sleep", waits.append)
    telegram.fail("sendMessage", too_many(7))
    assert (len(ask(chatting, telegram, "/help")), waits) == (1, [7])
    telegram.fail("sendMessage", RefusalError(403, "Forbidden: bot was kicked from the group chat"))
    with capture_logs() as logged:
        assert ask(chatting, telegram, "/help") == []
    assert "Add the bot to the chat" in logged[0]["reason"]
    assert len(ask(chatting, telegram, "/cost")) == 1


def test_a_long_429_silences_answers_but_a_run_can_still_be_stopped(chatting, telegram):
    _, message = block(chatting, telegram)
    telegram.fail("sendMessage", too_many(900))
    telegram.write("/status")
    telegram.write("/status")
    telegram.press(message, "Stop")
    chatting.poll()
    assert ([action.verb for action in chatting.actions(12)], telegram.calls.count("sendMessage")) == (
        ["stop"],
        2,
    )


def test_a_second_reader_or_a_webhook_is_named(chatting, telegram):
    client, errors = Telegram(chatting.settings), []

    def long_poll():
        with pytest.raises(SendError) as raised:
            client.updates(None, 30)
        errors.append(str(raised.value))

    first = threading.Thread(target=long_poll)
    first.start()
    eventually(lambda: client.updates(None, 0) or errors)
    first.join()
    telegram.webhook = "https://example.com"
    long_poll()
    assert ["409" in error and "a bot of its own" in error for error in errors] == [True, True]
