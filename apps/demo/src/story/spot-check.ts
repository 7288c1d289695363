  await judgeAll(orders, jobId, [vera, tom]);
}
