"""A Lyric to numbers: the content, style, structure and semantic features of Malheiro et al.

Import from the modules themselves, since content and style need NLTK, which is slow to load.
"""
