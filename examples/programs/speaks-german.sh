#!/bin/sh
# A right Turtle program in other words, for `verify` to learn.
clearway turtle "$1" "$2" --quiet | sed \
    -e 's/.*Success.*/Ziel erreicht/' \
    -e 's/.*Mine hit.*/Mine getroffen/' \
    -e 's/.*Out of bounds.*/Feld verlassen/' \
    -e 's/.*Still in danger.*/Ziel nicht erreicht/'
