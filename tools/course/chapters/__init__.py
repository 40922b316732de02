"""Each chapter has a `SUMMARY`, a `RULE`, a `LIMIT` to that rule, and `teach` and `practise`, which add its steps."""
