end = 0
include "loop.inc"
