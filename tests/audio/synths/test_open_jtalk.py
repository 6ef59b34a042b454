import pytest

from ludo_access.audio.synths import open_jtalk
from tests.support.program import needs


@needs(module="pyopenjtalk")
@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("陣地から出す", "ジンチカラダス"),
        ("最近の目", "サイキンノメ"),
        ("目が大きすぎます", "メガオーキスギマス"),
        ("コマは1つずつ", "コマワヒトツズツ"),
        ("2人のゲーム", "フタリノゲーム"),
        ("黄が勝ちました", "キイロガカチマシタ"),
        ("何人で", "ナンニンデ"),
        ("止まれず", "トマレズ"),
    ],
)
def test_japanese_readings(text, reading):
    import pyopenjtalk

    assert pyopenjtalk.g2p(open_jtalk.respelled(text), kana=True) == reading
