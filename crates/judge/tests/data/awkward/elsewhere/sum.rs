1 + 2 // An expression, which must stay one.
