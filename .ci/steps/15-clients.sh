#!/usr/bin/env bash
exec npm --prefix internal/testkit/clients ci --no-audit --no-fund --ignore-scripts --loglevel error
