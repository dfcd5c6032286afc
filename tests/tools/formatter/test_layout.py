from textwrap import dedent

import pytest

from scnlang.formatter import CannotFormat, format_text


def assert_formats(before, after):
    before, after = (dedent(text).lstrip("\n") for text in (before, after))
    assert format_text(before) == after
    assert format_text(after) == after


@pytest.mark.parametrize(
    "before, after",
    [
        (
            "value  f (a:int,b : unit ?) :int=a+-1*( a- 2 )",
            "value f(a: int, b: unit?): int = a + -1 * (a - 2)",
        ),
        ("kind unit(units)", "kind unit (units)"),
        ("var hand [ side ]:set  of card={ }", "var hand[side]: set of card = {}"),
        ("option n:int in 1 .. 4= ~ 2", "option n: int in 1..4 = ~2"),
        ("assert not(a)and(b or to (c))", "assert not (a) and (b or to(c))"),
        ("assert x==3 inches-1 inch", "assert x == 3 inches - 1 inch"),
        ("assert if a then-1 else- b . c", "assert if a then -1 else -b.c"),
        ("assert n/2 rounded down-1>f(x=-1)", "assert n / 2 rounded down - 1 > f(x = -1)"),
        ("enum  arm :foot,horse ,  `a,b`", "enum arm: foot, horse, `a,b`"),
        ("region r:0101   to  0304,`a  b`", "region r: 0101 to 0304, `a  b`"),
        ("motto:  Onward,  to Paris,now", "motto: Onward,  to Paris,now"),
        ('source   "two  spaces , kept"#so is  this', 'source "two  spaces , kept"  #so is  this'),
    ],
)
def test_spacing(before, after):
    assert_formats(before, after + "\n")


def test_blocks_comments_and_blank_lines():
    assert_formats(
        """


        # head
        turn:
        \t# first
        \tif a:
        \t\t\tpass\x20
        \t\t\t# inner end
        # misplaced
        \tpass



        \t# outer end
        # next
        sides a,b

        """,
        """
        # head
        turn:
          # first
          if a:
            pass
            # inner end
          # misplaced
          pass

          # outer end
        # next
        sides a, b
        """,
    )


def test_line_breaks_are_kept_and_indented():
    assert_formats(
        """
        value f: int = max(
                a,   # why
                # alone
                min(b,
             c)
           )
        turn:
            if a and
              b:
                pass
        """,
        """
        value f: int = max(
          a,  # why
          # alone
          min(b,
            c)
        )
        turn:
          if a and
              b:
            pass
        """,
    )


def test_tables_line_up_by_the_width_on_screen():
    assert_formats(
        """
        units:
            unit|name|at
            | 戦車 | "a | b" |  # tank
             # between
              |cafe\u0301|two  words|x|
        """,
        """
        units:
          | unit | name       | at |
          |------|------------|----|
          | 戦車 | "a | b"    |  # tank
          # between
          | cafe\u0301 | two  words | x  |
        """,
    )


def test_a_drawing_keeps_its_stagger():
    assert_formats(
        """
        map m:
            hexes 2 by 2,pointy
            terrain:
                key f = forest,x = off map
                 9  | f .
                10|  . f
        """,
        """
        map m:
          hexes 2 by 2, pointy
          terrain:
            key f = forest, x = off map
            9  | f .
            10 |  . f
        """,
    )


def test_text_without_quotes_is_left_as_typed():
    text = (
        "table t(n: int): text\n  below first row: no,  never\n"
        "  | n | t    |\n  |---|------|\n  | 1 | a,  b |\n"
    )
    assert format_text(text) == text.replace("t    |", "t     |").replace("|------|", "|-------|")


def test_windows_line_endings_and_marks_are_kept():
    assert format_text("\ufeffsides a,b\r\nturns 1..2") == "\ufeffsides a, b\r\nturns 1..2\r\n"


def test_an_empty_file_stays_empty():
    assert format_text(" \n\n") == ""


def test_a_syntax_error_is_refused_with_its_place():
    with pytest.raises(CannotFormat, match=r"a\.scn:2:"):
        format_text("sides a,b\nvalue f(: int = 1\n", "a.scn")
