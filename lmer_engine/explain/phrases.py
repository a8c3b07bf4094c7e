"""A feature's level in plain words. Only features named here can appear in a rule."""

_KINDS_OF_WORD = {
    "joy_share": "joyful words",
    "sadness_share": "sad words",
    "anger_share": "angry words",
    "fear_share": "fearful words",
    "disgust_share": "words of disgust",
    "love_share": "loving words",
    "peace_share": "peaceful words",
    "slang_share": "slang words",
    "swear_share": "swear words",
    "interjection_share": "exclamations",
    "body_share": "words about the body",
    "death_share": "words about death",
    "drug_share": "words about drink or drugs",
    "money_share": "words about money",
    "motion_share": "words of movement",
    "nature_share": "words about nature",
    "negation_share": "words like “no” and “never”",
    "party_share": "party words",
    "religion_share": "religious words",
    "sexual_share": "sensual words",
    "think_share": "words about thinking",
    "time_share": "words about time",
    "want_share": "words of wanting",
    "active_share": "action words",
    "passive_share": "passive words",
    "strong_share": "forceful words",
    "weak_share": "words of weakness",
    "virtue_share": "words of praise",
    "vice_share": "words of blame",
    "hostile_share": "hostile words",
    "violence_share": "violent words",
    "pain_share": "words of pain",
    "very_pleasant_share": "very pleasant words",
    "very_unpleasant_share": "very unpleasant words",
    "agitated_share": "intense words",
    "calm_share": "quiet words",
    "gazetteer_q1_count": "words for delight",
    "gazetteer_q2_count": "words for distress",
    "gazetteer_q3_count": "words for sorrow",
    "gazetteer_q4_count": "words for ease",
}
_AMOUNTS = {0: "hardly any", 1: "few", 3: "quite a few", 4: "many"}

_TONES = {
    "mean_valence": {
        0: "bleak wording",
        1: "rather gloomy wording",
        3: "rather bright wording",
        4: "bright wording",
    },
    "mean_arousal": {
        0: "subdued wording",
        1: "rather subdued wording",
        3: "rather lively wording",
        4: "lively wording",
    },
    "mean_dominance": {0: "a helpless voice", 4: "a confident voice"},
    "emotive_valence": {0: "mostly painful feelings", 4: "mostly pleasant feelings"},
    "emotive_arousal": {0: "mostly gentle feelings", 4: "mostly intense feelings"},
    "joy_weight": {4: "joy as a main feeling"},
    "sadness_weight": {4: "sadness as a main feeling"},
    "anger_weight": {4: "anger as a main feeling"},
    "fear_weight": {4: "fear as a main feeling"},
    "love_weight": {4: "love as a main feeling"},
    "peace_weight": {4: "peace as a main feeling"},
}

FEATURES = (*_KINDS_OF_WORD, *_TONES)


def phrase(feature: str, level: int) -> str | None:
    """The words for a level, if it is one worth remarking on.

    >>> phrase("anger_share", 4), phrase("anger_share", 2)
    ('many angry words', None)
    """
    if feature in _TONES:
        return _TONES[feature].get(level)
    return f"{_AMOUNTS[level]} {_KINDS_OF_WORD[feature]}" if level in _AMOUNTS else None


def is_absence(feature: str, level: int) -> bool:
    return feature in _KINDS_OF_WORD and level < 2
