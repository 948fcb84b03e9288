#!/usr/bin/env bash
# The browser that the tests of the survey and the explorer drive.
set -euo pipefail
.ci/need chromium chromium fonts-liberation
