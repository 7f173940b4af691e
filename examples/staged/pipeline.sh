#!/usr/bin/env bash
set -euo pipefail
cli=${CLI:-terraform}

for _ in {1..10}; do
  status=0
  tf-unknowns plan --cli "$cli" -out=stage.tfplan || status=$?
  [[ $status == [02] ]] || exit "$status"
  # Have stage.tfplan reviewed here.
  "$cli" apply stage.tfplan
  [[ $status == 2 ]] || exit 0
done
echo "unfinished after ten stages" >&2
exit 1
