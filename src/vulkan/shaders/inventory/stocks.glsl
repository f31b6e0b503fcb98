// Needs the argument `stocks`, and coarse.glsl.

Stock stock_at(ivec3 cell) { return stocks.at[place_of(cell)]; }
#include "solver/shared/merged.h"
