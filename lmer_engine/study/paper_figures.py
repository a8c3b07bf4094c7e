"""The figures that the two papers report, to show beside ours."""

# Malheiro et al., tables 3 to 12 and section 4.1. The paper does not say whether most bags held
# counts or TF-IDF, so they are shown beside the counts.
MALHEIRO: dict[str, dict[str, float]] = {
    "quadrant": {
        "count:words_1": 70.1, "count:pos_3": 64.5, "tag counts": 51.0, "slang and capitals": 36.7,
        "verses and choruses": 34.7, "LIWC categories": 71.1, "gazetteers and norms": 65.3,
        "Inquirer categories": 61.7,
        "content": 69.9, "style": 52.9, "structure": 34.7, "semantic": 76.2, "all": 80.1,
        "content + slang and capitals": 72.1, "content + verses and choruses": 70.4,
        "content + gazetteers and norms": 78.4, "content + all three": 82.7,
    },
    "hemisphere": {
        "count:words_1": 79.9, "count:pos_3": 83.9, "count:pos_2": 77.7, "tag counts": 77.0,
        "slang and capitals": 71.3, "verses and choruses": 70.2, "LIWC categories": 79.9,
        "gazetteers and norms": 79.8, "Inquirer categories": 78.8, "emotion weights": 63.0,
        "content": 82.7, "style": 75.4, "structure": 70.2, "semantic": 76.2, "all": 88.3,
        "content + slang and capitals": 83.3, "content + verses and choruses": 83.3,
        "content + gazetteers and norms": 84.4, "content + all three": 84.6,
    },
    "meridian": {
        "count:pos_2": 73.9, "count:stems_1": 81.7, "tfidf:words_2": 68.2, "tag shares": 69.4,
        "slang and capitals": 50.9, "verses and choruses": 58.1, "LIWC categories": 83.9,
        "gazetteers and norms": 82.8, "Inquirer categories": 82.2,
        "content": 85.6, "style": 71.0, "structure": 58.1, "semantic": 86.7, "all": 90.0,
        "content + slang and capitals": 85.0, "content + verses and choruses": 83.9,
        "content + gazetteers and norms": 87.8, "content + all three": 88.3,
    },
    "valence": {"all": 0.61},
    "arousal": {"all": 0.59},
    "quadrant_from_regression": {"all": 76.1},
    "validation": {"all": 73.6},
    "Q1": {"all": 88.6},
    "Q2": {"all": 91.5},
    "Q3": {"all": 90.2},
    "Q4": {"all": 88.6},
}  # fmt: skip

# Ogino and Yamashita, table 6: accuracy with all words, and with selected words.
OGINO: dict[str, tuple[float, float]] = {
    "joyful": (48.1, 65.8), "comfortable": (58.2, 86.1), "happy": (62.0, 83.5),
    "impressed": (43.0, 79.7), "serenity": (44.3, 72.2), "touched": (48.2, 72.2),
    "enchanted": (50.6, 79.7), "dynamic": (48.1, 70.9), "sensational": (58.2, 78.5),
    "swinging": (59.5, 74.7), "sentimental": (65.8, 84.8), "calm": (50.6, 72.2),
    "romantic": (58.2, 54.4), "spectacular": (51.9, 74.7),
}  # fmt: skip
OGINO_SONGS = 79
