def same(a, b):
    return a.casefold() == b.casefold()
