#!/usr/bin/env bash
set -euo pipefail
.ci/need make make
.ci/need java openjdk-17-jre-headless
.ci/need mvn maven
.ci/need npm nodejs npm
.ci/need python3 python3 python3-venv
go mod download
.ci/golangci-lint version
