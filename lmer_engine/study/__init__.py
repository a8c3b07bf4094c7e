"""The experiments of Malheiro et al. (2018) and of Ogino and Yamashita (2015), on any songs."""
