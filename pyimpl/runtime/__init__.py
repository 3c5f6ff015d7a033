"""What ports run on: functions, S3 dispatch, conditions, environments and the evaluator."""
