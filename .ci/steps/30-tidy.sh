#!/usr/bin/env bash
exec go mod tidy -diff
