import csv

import pytest

from lmer_engine.errors import LmerError
from lmer_engine.lyrics import Lyric, Section
from lmer_engine.study.feature_sets import feature_table
from lmer_engine.study.originals import load_originals
from lmer_engine.study.songs import read_mood_songs, read_study_songs

LYRIC = Lyric((Section("verse", ("Hatin the cold rain", "chill out, happy rain")),))
LISTS = {
    "GazQ1-dal.txt": "happy\t3\t2.5\n",
    "GazQ2-dal.txt": "hating\t1\t3\n",
    "GazQ3-dal.txt": "rain\t1.5\t1.25\n",
    "GazQ4-dal.txt": "serene\t3\t1\n",
    "slang.txt": "chill out\nrain\nrain chill\n",
    "synesketch_lexicon.txt": "happy 0.5 0.5 0 0 0 0 0\ncold 0.3 0 0.3 0 0 0 0\n",
    "ANEW.csv": "Word,Gender,ValMn,ValSd,AroMn,DomMN\nrain,All,5,2,3,4\nrain,Male,9,2,9,9\n",
    "DAL.csv": "word,pleasantness,activation,imagery\ncold,1,2,3\nhappy,3,3,2\n",
    "inqtabs.txt": "Entry\tSource\tNegativ\tOthtags\nCOLD#1\tH4\tNegativ\t\nCOLD#2\tH4\t\t\n",
    "LIWC2007.dic": "%\n1\tposemo\n2\tweather\n%\nhapp*\t1\nrain\t2\ncolder\t2\n",
}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"quadrant": "Q5"}, "Row 3 .* 'Q5' is unknown"),
        ({"lyrics": " "}, "Row 3 .* no words under 'lyrics'"),
        ({"valence": "high"}, "Row 3 .* valence 'high'"),
        ({"valence": "nan"}, "Row 3 .* valence 'nan'"),
        ({"arousal": 7}, "Row 3 .* arousal 7"),
        ({"arousal": None}, "Row 3 .* no 'arousal'"),
        ({"quadrant": "Q2"}, "too few songs: 9 in Q1"),
    ],
)
def test_a_bad_row_is_named(make_songs, write, change, message):
    rows = make_songs()
    rows[2] |= change
    with pytest.raises(LmerError, match=message):
        read_study_songs(write(rows))


@pytest.mark.parametrize("column", ["lyrics", "quadrant", "arousal"])
def test_a_missing_column_is_named(make_songs, write, column):
    rows = [{key: value for key, value in row.items() if key != column} for row in make_songs()]
    with pytest.raises(LmerError, match=f"no '{column}'"):
        read_study_songs(write(rows))


def test_ratings_on_another_scale_are_refused(make_songs, write):
    rows = [row | {"valence": row["valence"] / 8 + 0.5} for row in make_songs()]
    with pytest.raises(LmerError, match=r"valence .* never crosses zero"):
        read_study_songs(write(rows))


def test_a_csv_reads_as_the_jsonl_does(make_songs, write, tmp_path):
    rows, path = make_songs(), tmp_path / "songs.csv"
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    assert read_study_songs(path) == read_study_songs(write(rows))
    assert read_mood_songs(path) == read_mood_songs(write(rows))


def test_bad_moods_are_named(make_songs, write):
    with pytest.raises(LmerError, match="'peckish' is unknown"):
        read_mood_songs(write([row | {"moods": "sad; peckish"} for row in make_songs()]))
    with pytest.raises(LmerError, match="too few songs"):
        read_mood_songs(write(make_songs(per_quadrant=3)))


def test_original_word_lists_replace_their_stand_ins(tmp_path):
    for name, text in LISTS.items():
        (tmp_path / name).write_text(text)
    table = feature_table([LYRIC, LYRIC], load_originals(tmp_path))
    features = dict(zip(table.names, table.values.toarray()[0], strict=True))
    expected = {
        "gazetteer_q2_count": 1,
        "gazetteer_q3_count": 2,
        "gazetteer_valence": 7 / 4,
        "slang_count": 3,
        "synesketch_happiness": 0.25,
        "anew_valence": 5,
        "anew_dominance": 4,
        "dal_activation": 2.5,
        "gi_Negativ": 1 / 8,
        "liwc_posemo": 1 / 8,
        "liwc_weather": 2 / 8,
    }
    assert {name: features[name] for name in expected} == pytest.approx(expected)
    assert not {"mean_valence", "anger_share", "joy_weight", "hostile_share"} & features.keys()


@pytest.mark.parametrize(
    "name", ["ANEW.csv", "inqtabs.txt", "LIWC.dic", "synesketch.txt", "GazQ1.txt"]
)
def test_a_word_list_in_the_wrong_form_is_named(tmp_path, name):
    (tmp_path / name).write_text("not a word list\n")
    with pytest.raises(LmerError, match=name):
        load_originals(tmp_path)


def test_a_folder_with_no_word_list_is_refused(tmp_path):
    with pytest.raises(LmerError, match="no word list"):
        load_originals(tmp_path)
