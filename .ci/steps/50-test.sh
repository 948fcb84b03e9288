#!/usr/bin/env bash
exec make test
