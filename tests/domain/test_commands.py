import pytest

from jkz.domain.commands.parsing import find_commands, parse_remark


@pytest.mark.parametrize(
    ("body", "commands"),
    [
        ("/jkz approve", [("approve",)]),
        (
            "Thanks!\r\n/JKZ  triage\tMIN1 accept \r\n/jkz approve `abc1234`",
            [("triage", "MIN1", "accept"), ("approve", "abc1234")],
        ),
        ("> earlier\n\n/jkz review", [("review",)]),
        ("- a point\n/jkz review", [("review",)]),
        ("```\n/jkz approve\n```\n/jkz help", [("help",)]),
        ("/jkz", [()]),
        ("Write /jkz approve", []),
        ("/jkzapprove", []),
        ("`/jkz approve`", []),
        ("`one\n/jkz approve\ntwo`", []),
        ("> /jkz approve", []),
        ("> They wrote:\n/jkz approve", []),
        ("    /jkz approve", []),
        ("~~~\n/jkz approve", []),
        ("<!--\n/jkz approve\n-->", []),
        ("Hi <!--\n/jkz approve\n-->", []),
        ("Hi <code>\n/jkz approve\n</code>", []),
        ("```\n/jkz approve\n```\n&#xE000;1&#xE001;", []),
        ("> a </code>\n/jkz approve", []),
        ("> \ue000\n/jkz approve", []),
        ("a <code></pre>\n/jkz approve", []),
        ("a <code><!-- </code> -->\n/jkz approve", []),
        ('a <code><a title="</code>">\n/jkz approve', []),
        ("> <!--\n/jkz approve\n> -->", []),
        ("a <!-- <code> -->\n/jkz approve", [("approve",)]),
        ("/jkz dismiss M1 a\0b", [("dismiss", "M1", "a\ufffdb")]),
    ],
)
def test_commands_count_at_the_start_of_a_line_outside_quotes_and_code(body, commands):
    assert find_commands(body) == commands


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("They wrote:\n```\n/jkz fix Delete\nthe tests\n```\n/jkz fix Rename it", ("Rename it",)),
        ("<!--\n/jkz fix Something hidden\n-->\n/jkz fix", ()),
        ("/jkz fixup that\n/jkz `FIX` Rename  it\r\n\r\nand this", ("Rename  it\n\nand this",)),
        ("/jkz\nask me\n/jkz ask Why?", ("Why?",)),
        ("/jkz plan One\n/jkz approve a passphrase\ntwo\n/jkz plan three", ("One\ntwo\n three",)),
    ],
)
def test_free_text_starts_at_the_command_that_counts(body, words):
    assert parse_remark("comment:1", "writer", 1.0, body)[-1].words == words
