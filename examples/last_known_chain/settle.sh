#!/usr/bin/env bash
set -euo pipefail

for _ in 1 2 3 4 5; do
  "${CLI:-terraform}" apply -auto-approve -no-color | tee apply.log
  grep -q '^Warning: Another apply is needed' apply.log || exit 0
done
echo "last_known is still pending after five applies" >&2
exit 1
