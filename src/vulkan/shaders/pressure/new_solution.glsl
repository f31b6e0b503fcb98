// Where a step leads. Each cell works out its neighbours' values for itself, to the same bits as they do. Needs the
// arguments `estimate`, `solutions` and `directions`, and wide.glsl.

float new_direction(uint cell) {
  precise const float direction =
      estimate.at[cell] + control.solve.beta * directions.at[copy_of(cell, control.solve.parity ^ 1)];
  return direction;
}

Wide new_solution(uint cell) {
  return add(from_bits(solutions.at[copy_of(cell, control.solve.parity ^ 1)]),
             times(widen(new_direction(cell)), control.solve.alpha));
}

Wide junction_value(uint cell) { return new_solution(cell); }
