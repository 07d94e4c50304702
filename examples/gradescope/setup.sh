#!/usr/bin/env bash
# Gradescope runs this once, when it builds the autograder. A zip may have lost the binary's mode.
set -euo pipefail
chmod +x "${AUTOGRADER:-/autograder}/source/clearway"
