"""One Mid-Autumn evening in Binondo, with a real bowl."""

from domain.room import commands as c
from domain.room import events as e
from domain.room.claims import standings
from tests.domain.table import Table, audit, kinds, nonzero

AMAH, BENNY, CORA, FELIX = "p2", "p3", "p4", "p7"


def test_an_evening_of_pua_tiong_chiu():
    table = Table(
        *["Angkong", "阿嬤", "Benny", "Cora", "Dennis", "Ella", "Felix", "Grace"],
        ruleset="pua_tiong_chiu",
        dice_mode="real",
        stock={"one_red": 8, "two_reds": 4, "four_of_a_kind": 2, "three_reds": 2, "straight": 1},
        labels={"top": "The big hopia"},
    )

    # Round one. Benny throws too hard, and loses his turn.
    table.roll("412236", "123356")
    table.do(c.Void("One die under the piano"))
    table.roll("441356", "422566", "112356", "654321", "223366")
    assert table.won(BENNY) == {}
    assert table.won(FELIX) == {"straight": 1}

    # Round two. Here a throw wins one prize, so Amah's two fours add nothing to her four twos.
    table.roll("135566", "222244", "415566", "122335", "444156", "436611", "125566", "442335")
    assert table.won(AMAH) == {"four_of_a_kind": 1}

    # Round three. Cora's straight comes too late, and another throw leaves the bowl.
    table.roll("441166", "411335", "233556")
    late = table.roll("123456")[0]
    assert (late.won, late.missed) == ((), ("straight",))
    table.roll("112266")
    table.do(c.Void("Into the noodles"))
    table.roll("455663", "133556")

    # Round four. Cora takes the title with four fours, a six and a three.
    table.roll("122356", "444235", "113355")
    crowning = table.roll("464434")
    assert (crowning[0].round, crowning[0].hand) == (4, "four_reds")
    assert crowning[1] == e.ChampionChanged(CORA, table.room.last_throw.seq, None)
    table.roll("412355", "235566", "112233", "442256")

    # Round five. Amah has four fours too, but her two and one aren't enough.
    table.roll("416622")
    assert "ChampionChanged" not in kinds(table.roll("442414"))
    assert [(claim.player, why) for claim, why in standings(table.room.claims)] == [
        (CORA, None),
        (AMAH, "tiebreak"),
    ]

    # Benny takes the last prize, which clears the table.
    assert nonzero(table.room.left) == {"four_of_a_kind": 1, "top": 1}
    assert e.GameEnded(1, "cleared") in table.roll("666613")
    assert nonzero(table.room.left) == {}

    # Cora is the Tsiong Guan, and her grandmother takes the big hopia home.
    table.do(c.Give(CORA, AMAH, "top", note="For Amah"))
    assert table.won(CORA) == {"two_reds": 1, "top": 1}
    assert table.holds(CORA) == {"two_reds": 1}
    assert table.holds(AMAH) == {"one_red": 1, "four_of_a_kind": 1, "three_reds": 1, "top": 1}
    assert audit(record.line for record in table.log) == table.room
