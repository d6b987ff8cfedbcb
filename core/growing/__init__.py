"""The one grower. ID3, C4.5 and CART are recipes for it."""
