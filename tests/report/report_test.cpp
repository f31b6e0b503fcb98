#include "upwell/report.hpp"

#include <regex>

#include "io/report/html.hpp"
#include "io/report/sketch.hpp"
#include "support/backends.hpp"
#include "support/scene_text.hpp"
#include "upwell/remesh.hpp"

namespace upwell::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

const std::string gauged = small_scene + R"toml(
[[solid]]
name = "</bdi><script>alert('&amp;')</script>"
box = { min = [0.3, 0, 0.3], max = [0.6, 0.3, 0.6] }
[[solid]]
name = "=Höhe, \"水\"; {}"
box = { min = [5, 0, 0], max = [6, 1, 1] }
[[probe]]
name = "=1+1"
kind = "pressure"
position = [0.1, 0, 0.1]
[[probe]]
name = "'=1+1"
position = [0.1, 0, 0.1]
)toml";

int count_of(const std::string& text, const std::string& part) {
  int count = 0;
  for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

class Report : public testing::Test {
 protected:
  void run(const Overrides& overrides = {}, const std::string& text = gauged, BakeOptions options = {}) const {
    options.folder = folder / "bake";
    options.earlier = EarlierBake::overwrite;
    options.world = on_cpu;
    bake(parse_scene_file(text, "scene", overrides), options);
  }

  std::string page(ReportOptions options = {}) {
    options.on_warning = [this](const std::string& text) { warnings.push_back(text); };
    std::string html = folder.read(write_report(folder / "bake", options).file);
    EXPECT_THAT(html.substr(html.find("<section id=\"liquid\"") + 1), Not(ContainsRegex("[ >,:−-](nan|inf)[^a-z]")));
    return html;
  }

  Folder folder;
  std::vector<std::string> warnings;
};

TEST_F(Report, ShowsAllOfABakeAndNeedsNoOtherFile) {
  run();
  const std::string html = page();
  for (const char* part :
       {">done<", "outside the domain", "<h3>Volume <small>L<", "Kinetic energy", "<h3>Pressure <small>kPa<",
        "Force on the domain", "Pressure iterations", "<th>particles to grid<", "Frame 3 "}) {
    EXPECT_THAT(html, HasSubstr(part));
  }
  EXPECT_THAT(html, HasSubstr(io::quantity(BakeReader(folder / "bake").stats()[3].max_speed, "m/s")));
  EXPECT_THAT(html, Not(ContainsRegex("<script|<link|url\\(|@import|src=\"[^d]|href=\"[^#]")));
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Report, NamesStayText) {
  run();
  EXPECT_THAT(page(), AllOf(HasSubstr("Force on <bdi>&#60;/bdi&#62;&#60;script&#62;alert(&#39;&#38;amp;&#39;)"),
                            HasSubstr("Force on <bdi>=Höhe, &#34;水&#34;; {}</bdi>"),
                            ContainsRegex("<th><bdi>=1\\+1</bdi><td>[^<]*Pa<"),
                            ContainsRegex("<th><bdi>&#39;=1\\+1</bdi><td>[^<]*m<")));
  EXPECT_EQ(io::escaped("a\xF6\x01"), "a\uFFFD&#9217;");
}

TEST_F(Report, TablesThatASpreadsheetSavedAgainGiveTheSamePage) {
  run();
  const std::string before = page();
  for (const char* name : {"bake/frames.csv", "bake/probes.csv", "bake/loads.csv"}) {
    std::string text = "\xEF\xBB\xBF";
    bool quoted = false;
    for (const char c : folder.read(name)) {
      if (c == '"') quoted = !quoted;
      const std::map<char, std::string> changes{{',', ";"}, {'.', ","}, {'\n', "\r\n"}};
      text += !quoted && changes.contains(c) ? changes.at(c) : std::string(1, c);
    }
    folder.write(name, std::regex_replace(text.substr(0, text.size() - 2), std::regex("'="), "="));
  }
  EXPECT_EQ(page(), before);
}

TEST_F(Report, ALongTableKeepsItsPeakInASmallPage) {
  run();
  std::string table = "time,'=1+1,'=1+1\n";
  constexpr int rows = 200'000;
  for (int i = 1; i <= rows; ++i) table += std::to_string(i / 2) + (i == rows / 4 ? "e-6,-7.5e6,1\n" : "e-6,100,1\n");
  // The next frame's rows are still being written.
  folder.write("bake/probes.csv", table + "0.11,9e9,1\n0.12,1e");
  const std::string html = page({.pictures = 0});
  EXPECT_THAT(html, HasSubstr("peak −7.5\u00A0MPa at 25\u00A0ms"));
  EXPECT_LT(html.size(), 80'000);
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Report, OfManyProbesAndSolidsSomeArePlottedAndAllAreListed) {
  std::string text = small_scene;
  for (int i = 0; i < 60; ++i) {
    text += "[[probe]]\nposition = [0.1, 0, 0.1]\n[[solid]]\nname = 's" + std::to_string(i) +
            "'\nsphere = { radius = 0.15, center = [" + (i == 41 ? "0.2, 0.2" : "0.8, 0.8") + ", 0.5] }\n";
  }
  run({}, text);
  const std::string html = page({.pictures = 0});
  EXPECT_EQ(count_of(html, "<h3>Height"), 8);
  EXPECT_EQ(count_of(html, "<h3>Force"), 8);
  EXPECT_THAT(html, AllOf(HasSubstr("Force on <bdi>s41<"), HasSubstr("<th><bdi>probe60<"), HasSubstr("<th><bdi>s59<")));
}

TEST_F(Report, SaysHowFarARunCame) {
  run({"time.duration=0"});
  EXPECT_THAT(page(),
              AllOf(HasSubstr(">done<"), HasSubstr("<dt>Frames<dd>1<"), HasSubstr(" dot\""), HasSubstr("Frame 0 ")));
  const auto fail_in = [this](int last) {
    const auto watch = [this, last](int frame, const FrameStats&) {
      if (frame == 2) {
        EXPECT_THAT(page(), AllOf(HasSubstr(">running<"), HasSubstr("<h3>Volume")));
      }
      if (frame == last) throw SimulationError("the <device> is lost");
    };
    EXPECT_THROW(run({}, gauged, {.on_frame = watch}), SimulationError);
  };
  fail_in(0);
  EXPECT_THAT(page(),
              AllOf(HasSubstr(">failed<"), HasSubstr("<dt>Frames<dd>0<"), HasSubstr("the &#60;device&#62; is lost")));
  fail_in(3);
  std::filesystem::remove(folder / "bake/report.json");
  EXPECT_THAT(page(), AllOf(HasSubstr(">stopped<"), HasSubstr("<dt>Frames<dd>3<dd>of 4")));
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Report, DamageIsNamedAndTheRestIsShown) {
  run();
  folder.write("bake/report.json", R"({"threads": "two"})");
  folder.write("bake/probes.csv", folder.read("bake/probes.csv") + "0.05,#VALUE!,nan\n");
  folder.write("bake/surface/0001.ply", "ply");
  std::filesystem::remove(folder / "bake/loads.csv");
  EXPECT_THAT(page(), AllOf(HasSubstr("<h3>Pressure <"), HasSubstr("Frame 2 "), HasSubstr("<li>loads.csv")));
  EXPECT_THAT(warnings,
              ElementsAre(HasSubstr("report.json is damaged"), HasSubstr("probes.csv has no number in 2 of its cells"),
                          HasSubstr("loads.csv is left out"), HasSubstr("0001.ply is damaged")));
}

TEST_F(Report, PicturesComeFromTheBakeOrThePainterOrAreSketched) {
  run({"time.duration=0.4"});
  const std::string png = "\x89PNG of frame 7 IEND\xAE\x42\x60\x82";
  folder.write("bake/render/0007.png", png);
  const auto painter = [](const BakeReader&, int frame) {
    return frame == 0 ? "painted" : throw SimulationError("no device");
  };
  const std::string html = page({.pictures = 3, .painter = painter});
  EXPECT_THAT(html,
              AllOf(HasSubstr(io::data_address("painted")), HasSubstr(io::data_address(png)), HasSubstr("Frame 7 ")));
  EXPECT_EQ(count_of(html, "class=\"sketch\""), 1);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("no device")));
}

TEST_F(Report, APictureOfAnEarlierSurfaceIsLeftOut) {
  run({"output.particles=true"});
  const std::string png = "\x89PNG IEND\xAE\x42\x60\x82";
  const std::filesystem::path picture = folder.write("bake/render/0001.png", png);
  std::filesystem::last_write_time(picture, std::filesystem::last_write_time(picture) - std::chrono::hours(1));
  EXPECT_THAT(page(), HasSubstr(io::data_address(png)));

  folder.write("bake/export/upwell-exports.txt", "");
  remesh(folder / "bake", {.overrides = {"surface.smoothing=0"},
                           .world = on_cpu,
                           .on_warning = [this](const std::string& text) { warnings.push_back(text); }});
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("render still shows the earlier surface in frame 1"),
                                    HasSubstr("export still has")));
  EXPECT_THAT(page(), Not(HasSubstr(io::data_address(png))));
}

TEST_F(Report, ASketchHasTheLiquidAndTheSolidsWhereTheyAre) {
  const Scene scene = scene_with("[[solid]]\nbox = { min = [0, 0, 0], max = [0.2, 0.1, 0.1] }\n");
  const World world(scene, on_cpu);
  const std::vector<SolidState> moved{{.position = {0.6, 0.8, 0}}};
  // A metre is 300 pixels, which count from the top.
  for (const Frame& frame : {Frame{world.surface(), {}, moved}, Frame{{}, world.particles(), moved}}) {
    const std::string svg = io::Sketcher(scene).svg(frame);
    EXPECT_THAT(svg, HasSubstr("M179 45h62v1"));
    EXPECT_THAT(svg.substr(svg.rfind("<path")),
                AllOf(ContainsRegex("M[0-9] 225h1[345][0-9]v1"), Not(HasSubstr(" 135h"))));
  }
}

TEST_F(Report, OnlyAnEarlierReportIsReplacedAndItGoesWithItsBake) {
  run();
  folder.write("mine.html", "<!DOCTYPE html>");
  const std::string command = "VK_ICD_FILENAMES=none VK_DRIVER_FILES=none upwell report ";
  EXPECT_THAT(folder.shell(command + "bake --out mine.html"), FieldsAre(2, "", HasSubstr("mine.html is in the way")));
  EXPECT_THAT(folder.shell(command + "bake --out bake"), FieldsAre(2, "", HasSubstr("is a folder")));
  EXPECT_THAT(folder.shell(command + "bake/surface"), FieldsAre(2, "", HasSubstr("is no bake")));
  EXPECT_THAT(folder.shell(command + "bake --sketch --out new/page.html --quiet"), FieldsAre(0, "", ""));
  EXPECT_THAT(folder.shell(command + "bake && " + command + "bake/"),
              FieldsAre(0, "", AllOf(HasSubstr("only sketches"), HasSubstr("The report is bake/report.html"))));
  run();
  std::stop_source stop;
  stop.request_stop();
  EXPECT_TRUE(write_report(folder / "bake", {}, stop.get_token()).interrupted);
  EXPECT_FALSE(std::filesystem::exists(folder / "bake/report.html"));
}

TEST_F(Report, VulkanDrawsInAStyleThatTheBakeHasThePartsFor) {
  run({"output={surface=false,particles=true}", "render={size=[32,18],samples=1}"}, small_scene);
  EXPECT_THAT(folder.shell("upwell report bake --pictures 2 --quiet"), FieldsAre(0, "", ""));
  EXPECT_EQ(count_of(folder.read("bake/report.html"), "data:image/jpeg;base64,/9j/"), 2);
}

}  // namespace
}  // namespace upwell::test
