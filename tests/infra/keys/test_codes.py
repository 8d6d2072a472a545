import pytest

from infra.keys.codes import new_code, read_code


@pytest.mark.parametrize(
    "typed",
    [
        "7K01M9XB1D",
        "7k01m9xb1d",
        " 7K01M-9XB1D\n",
        "7KOIM 9XBlD",
        "７Ｋ０１Ｍ－９ｘｂ１ｄ",
        "7K01M\u30009XB1D",
        "7K01M——9XB1D\u200b",
    ],
)
def test_a_code_is_read_as_people_type_it(typed):
    assert read_code(typed) == "7K01M9XB1D"


@pytest.mark.parametrize("typed", ["", "7K01M9XB1", "7K01M9XB1DD", "7K01M9XB1U", "7K01M9XB1\0"])
def test_what_cant_be_a_code_is_none(typed):
    assert read_code(typed) is None


def test_new_codes_use_the_whole_alphabet_and_read_as_themselves():
    codes = [new_code() for _ in range(500)]

    assert [read_code(code) for code in codes] == codes
    assert len(set("".join(codes))) == 32
