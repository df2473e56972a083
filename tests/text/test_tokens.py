import unicodedata

import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from lablib import text


@pytest.mark.parametrize(
    ("written", "tokens"),
    [
        ("", ""),
        (" ... -- '' ", ""),
        ("Hyvää päivää, ÅSA!", "hyvää päivää åsa"),
        ("Don’t say ‘rock-’n’-roll’ or dogs'", "don't say rock n roll or dogs"),
        ("well‐known non‑stop -ish pre- a--b 1990–1995 yes—no", "well-known non-stop ish pre a b 1990 1995 yes no"),
        ("co\xadoperate ﬁne snake_case no\xa0break \ufeffmark", "cooperate fine snake case no break mark"),
        ("Привет, МИР! ΟΔΟΣ μου.", "привет мир οδος μου"),
        ("हिन्दी भाषा। مَرْحَبًا، می\u200cروم שָׁלוֹם", "हिन्दी भाषा مَرْحَبًا می\u200cروم שָׁלוֹם"),
        ("İstanbul 한국어 단어", "istanbul 한국어 단어"),
        ("人人生而自由。我们 喜欢 北京", "人 人 生 而 自 由 我们 喜欢 北京"),
        ("私 は コーヒー が 好き。消しゴム", "私 は コーヒー が 好き 消しゴム"),
        ("I ❤️ it 👨‍👩‍👧 a\ud800b", "i it a b"),
    ],
)
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_tokens(written, tokens, form):
    assert text.tokenise(unicodedata.normalize(form, written)) == unicodedata.normalize("NFC", tokens).split()


@settings(max_examples=400)
@given(st.text("aZ9éЖ-'’ \n_.—«"))
def test_tokens_equal_a_plain_pattern(written):
    plain = regex.findall(r"[\p{L}\p{N}]+(?:[-'][\p{L}\p{N}]+)*", written.lower().replace("’", "'"))
    assert text.tokenise(written) == plain


@given(st.text())
def test_unicode_form_never_matters(written):
    assert text.tokenise(unicodedata.normalize("NFD", written)) == text.tokenise(written)


@pytest.mark.parametrize("wrong", [None, float("nan"), ["a", "b"], b"bytes"])
def test_only_strings_are_tokenised(wrong):
    for function in (text.tokenise, text.sentences):
        with pytest.raises(TypeError, match="one string"):
            function(wrong)
