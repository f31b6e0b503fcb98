const uint prefix_run = 16;
shared uint prefix_values[group_size];
shared uint prefix_runs[group_size / prefix_run];

/// The sum of the values of all earlier invocations of the workgroup, and of all. All invocations must call.
uint group_prefix(uint value, out uint total) {
  prefix_values[thread] = value;
  barrier();
  if (thread < group_size / prefix_run) {
    uint sum = 0;
    for (uint i = thread * prefix_run; i < (thread + 1) * prefix_run; ++i) {
      const uint next = sum + prefix_values[i];
      prefix_values[i] = sum;
      sum = next;
    }
    prefix_runs[thread] = sum;
  }
  barrier();
  if (thread == 0) {
    for (uint i = 1; i < group_size / prefix_run; ++i) prefix_runs[i] += prefix_runs[i - 1];
  }
  barrier();
  // A next call writes `prefix_runs` only after its first barrier, and before it only this invocation's own value.
  total = prefix_runs[group_size / prefix_run - 1];
  return prefix_values[thread] + (thread < prefix_run ? 0 : prefix_runs[thread / prefix_run - 1]);
}
