#!/bin/sh
# A Starfleet program with one fault, to try `verify` on.
sed '/^$/d' "$2" | clearway starfleet "$1" -
