#include "io/report/chart.hpp"

#include <gmock/gmock.h>

#include "io/report/html.hpp"

namespace upwell::test {
namespace {

using testing::DoubleEq;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::Pointwise;

TEST(Chart, ThinningKeepsEverySpikeAndBothEnds) {
  constexpr int count = 1'000'000;
  io::Series series(count);
  const auto value = [](int i) { return i % 9973 == 5000 ? (i % 2 == 0 ? 2.0 : -2.0) - 1e-6 * i : std::sin(i); };
  for (int i = count; i >= 0; --i) series.add({1.0 * i, value(i)});
  const std::vector<io::Sample> outline = series.outline();
  EXPECT_LE(outline.size(), 2 * io::Series::slices + 2);
  EXPECT_TRUE(std::ranges::is_sorted(outline, {}, &io::Sample::time));
  EXPECT_EQ(outline.front().time, 0);
  EXPECT_EQ(outline.back().time, count);
  for (int i = 5000; i < count; i += 9973) EXPECT_THAT(outline, testing::Contains(FieldsAre(i, value(i))));
  EXPECT_EQ(series.peak().time, 5000 + 99 * 9973);
}

TEST(Chart, TicksAreRoundAndHoldTheValues) {
  EXPECT_THAT(io::round_ticks(0, 0.93), Pointwise(DoubleEq(), {0.0, 0.2, 0.4, 0.6, 0.8, 1.0}));
  EXPECT_THAT(io::round_ticks(-130, 20), ElementsAre(-150, -100, -50, 0, 50));
  EXPECT_THAT(io::round_ticks(-1e-9, 3), Pointwise(DoubleEq(), {0.0, 0.5, 1.0, 1.5, 2.0, 2.5, 3.0}));
  EXPECT_THAT(io::round_ticks(0, 2, 1), ElementsAre(0, 1, 2));
}

TEST(Chart, UnitsSuitTheirValues) {
  EXPECT_EQ(io::quantity(-12345, "Pa"), "−12.3\u00A0kPa");
  EXPECT_EQ(io::quantity(999.9, "N"), "1\u00A0kN");
  EXPECT_EQ(io::quantity(2.5e-4, "m³"), "250\u00A0mL");
  EXPECT_EQ(io::quantity(4321, "m³"), "4,321\u00A0m³");
  EXPECT_EQ(io::quantity(0.55, "m"), "0.55\u00A0m");
  EXPECT_EQ(io::quantity(0.003, "m"), "3\u00A0mm");
  EXPECT_EQ(io::wall_time(3725), "1\u00A0h 2\u00A0min");
}

TEST(Chart, APeakStandsAtItsTick) {
  io::Series series(4);
  for (const io::Sample sample : {io::Sample{0, 0}, {1, 5000}, {4, -1000}}) series.add(sample);
  EXPECT_THAT(io::chart_html({"Pressure", "Pa", {{"", &series}}}, 4),
              testing::AllOf(HasSubstr("<small>kPa<"), HasSubstr(R"(d="M0,1667 500,0 2000,2000")"),
                             HasSubstr(R"(bottom:100.00%">5<)"), HasSubstr(R"(bottom:0.00%">−1<)"),
                             HasSubstr(R"(left:25.00%">1<)")));
}

TEST(Chart, PicturesAreInBase64) {
  EXPECT_EQ(io::data_address("\x89PNG"), "data:image/png;base64,iVBORw==");
  EXPECT_EQ(io::data_address("\xFF\xD8\xFF\xE0\xFB"), "data:image/jpeg;base64,/9j/4Ps=");
}

}  // namespace
}  // namespace upwell::test
