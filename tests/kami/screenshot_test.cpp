#include <map>

#include "kami/screens.hpp"
#include "support/support.hpp"

namespace parproof::tests {
namespace {

std::string random_cells(std::size_t count, std::string_view kinds) {
  Random random(count);
  std::string cells;
  while (cells.size() < count) cells.append(random.between(1, 3), random.pick(kinds));
  return cells.substr(0, count);
}

/// The cells, with the colours renamed in the order in which they appear.
std::string pattern_of(std::string_view cells) {
  std::map<char, char> names = {{'.', '.'}};
  std::string pattern;
  for (const char cell : cells) {
    if (cell != ' ' && cell != '/')
      pattern += names.try_emplace(cell, static_cast<char>('@' + names.size())).first->second;
  }
  return pattern;
}

std::string pattern_in_file(const std::string& text) {
  return pattern_of(level_of("kami", text).start()->state_text());
}

Transcript transcript_of(const std::string& bytes) {
  return adapter_named("kami").transcribe(bytes).value();
}

std::string refusal_of(const std::string& bytes) {
  try {
    return "read as " + transcript_of(bytes).text;
  } catch (const InputError& error) {
    return error.what();
  }
}

TEST(KamiScreenshot, ReadsTrianglesOnBothKindsOfPhone) {
  const std::string cells = random_cells(290, "0123.");
  for (const std::string& bytes :
       {triangle_screen(cells, false).jpeg(), triangle_screen(cells, true).png()}) {
    const Transcript transcript = transcript_of(bytes);
    EXPECT_THAT(transcript.text, HasSubstr("kami triangles"));
    EXPECT_EQ(pattern_in_file(transcript.text), pattern_of(cells));
  }
}

TEST(KamiScreenshot, ReadsSquaresUnderALamp) {
  const std::string cells = random_cells(160, "0123");
  for (const int columns : {10, 16}) {
    const Transcript transcript = transcript_of(square_screen(cells, columns).png());
    EXPECT_EQ(level_of("kami", transcript.text).start()->picture().columns, columns);
    EXPECT_EQ(pattern_in_file(transcript.text), pattern_of(cells));
  }
}

TEST(KamiScreenshot, ReadsAWholeScreenOfSquares) {
  for (const char* kinds : {"0123", "023"}) {
    const std::string cells = random_cells(160, kinds);
    EXPECT_EQ(pattern_in_file(transcript_of(square_screen(cells, 10, true).png()).text),
              pattern_of(cells));
  }
}

TEST(KamiScreenshot, ReadsABoardWithItsSidesCutOffUnderALampAndAPen) {
  const std::string cells = random_cells(290, "0123");
  Canvas canvas = triangle_screen(cells, false, 26, 30);
  for (int y = 100; y < 600; y += 50) canvas.cover(60, y, 240, y + 4, 0);
  EXPECT_EQ(pattern_in_file(transcript_of(canvas.png()).text), pattern_of(cells));
  EXPECT_THAT(refusal_of(triangle_screen(cells, false, 39).png()), HasSubstr("outer columns"));
}

TEST(KamiScreenshot, SeesThroughTheSystemsBarsOrNamesWhatTheyHide) {
  const std::string cells = random_cells(290, "0123");
  Canvas canvas = triangle_screen(cells, false, 20);
  canvas.cover(0, 675, canvas.width, canvas.height, 0);
  canvas.cover(0, 0, canvas.width, 24, 0, 0.5);
  EXPECT_EQ(pattern_in_file(transcript_of(canvas.png()).text), pattern_of(cells));
  canvas.cover(0, 0, canvas.width, 24, 0);
  const Transcript transcript = transcript_of(canvas.png());
  for (int column = 0; column < 10; ++column)
    EXPECT_EQ(transcript.doubts.at(column).cell, "0," + std::to_string(column));
}

TEST(KamiScreenshot, TurnsAJpegAsItsExifTagSays) {
  const Canvas upright = square_screen(random_cells(160, "012"), 16);
  Canvas turned(upright.height, upright.width, [&](double x, double y) {
    const auto* pixel = &upright.bytes[3 * ((static_cast<int>(x) * upright.width) + upright.width -
                                            1 - static_cast<int>(y))];
    return Paint{1.0 * pixel[0], 1.0 * pixel[1], 1.0 * pixel[2]};
  });
  using namespace std::string_literals;
  const std::string clockwise =
      "\xFF\xE1\0\x22"
      "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0"s;
  EXPECT_EQ(pattern_in_file(transcript_of(turned.jpeg().insert(2, clockwise)).text),
            pattern_in_file(transcript_of(upright.png()).text));
}

TEST(KamiScreenshot, NamesFormatsThatItCannotDecode) {
  using namespace std::string_literals;
  for (const char* brand : {"heic", "heix", "mif1", "msf1"})
    EXPECT_THAT(refusal_of("\0\0\0\x18"
                           "ftyp"s +
                           brand + std::string(12, 0)),
                HasSubstr("HEIC"));
  EXPECT_THAT(refusal_of("II*\0\x08\0\0\0"s), HasSubstr("TIFF"));
  // A frame of four components, and the start of its scan.
  EXPECT_THAT(
      refusal_of(
          "\xFF\xD8\xFF\xC0\0\x14\x08\x01\0\x01\0\x04\x01\x11\0\x02\x11\0\x03\x11\0\x04\x11\0"
          "\xFF\xDA\0\x08\x01\x01\0\0\x3F\0"s),
      HasSubstr("CMYK"));
}

TEST(KamiScreenshot, RefusesOtherPictures) {
  Random random(0);
  const std::vector<std::function<Paint(double, double)>> paints = {
      [](double /*x*/, double /*y*/) { return Paint{40, 90, 200}; },
      [](double x, double y) { return Paint{0.8 * x, y, 255 - (0.8 * x)}; },
      [](double x, double y) {
        return std::hypot(x - 160, y - 100) < 70 ? Paint{200, 0, 0} : Paint{255, 255, 255};
      },
      [&](double /*x*/, double /*y*/) { return Paint{1.0 * random.between(0, 255), 90, 90}; },
  };
  for (const auto& paint : paints) {
    EXPECT_THAT(refusal_of(Canvas(320, 200, paint).png()), HasSubstr("not a Kami board"));
    EXPECT_THAT(refusal_of(Canvas(225, 400, paint).jpeg()), HasSubstr("not a Kami board"));
  }
  EXPECT_THAT(refusal_of(Canvas(1, 1, paints[0]).png()), HasSubstr("too small"));
  EXPECT_THAT(refusal_of("GIF89a......"), HasSubstr("only PNG and JPEG"));
}

TEST(KamiScreenshot, RefusesDamagedAndHugePictures) {
  Canvas canvas = square_screen(random_cells(160, "012"), 16);
  for (const std::string& bytes : {canvas.png(), canvas.jpeg()}) {
    for (const std::size_t size : {std::size_t{12}, bytes.size() / 2}) {
      EXPECT_THAT(refusal_of(bytes.substr(0, size)), HasSubstr("cannot be decoded"));
    }
  }
  std::string huge = canvas.jpeg();
  huge.replace(huge.find("\xFF\xC0") + 5, 4, "\xEA\x60\xEA\x60");  // The frame's height and width.
  EXPECT_THAT(refusal_of(huge), HasSubstr("too large: 60000 by 60000"));
}

TEST(KamiScreenshot, QuirksOfAHeaderAreNoDamage) {
  Canvas canvas = square_screen(random_cells(160, "012"), 16);
  const std::string jpeg = canvas.jpeg();
  std::string odd = jpeg;
  odd[odd.find("JFIF") + 5] = 3;            // The format's version.
  odd.insert(odd.find("\xFF\xDB"), "pad");  // Before a table.
  odd.insert(odd.size() - 2, 40, 0);        // Before the end.
  EXPECT_EQ(refusal_of(odd), "read as " + transcript_of(jpeg).text);
}

TEST(KamiScreenshot, RefusesEndlessScans) {
  std::string jpeg = Canvas(8, 8, [](double /*x*/, double /*y*/) { return Paint{}; }).jpeg();
  // A scan of the first component alone, which says that more are to come.
  const std::string scan("\xFF\xDA\0\x08\x01\x01\0\0\x3F\0\x2B", 11);
  jpeg.resize(jpeg.find("\xFF\xDA"));
  for (int count = 0; count < 200; ++count) jpeg += scan;
  EXPECT_THAT(refusal_of(jpeg + "\xFF\xD9"), HasSubstr("more than 100 scans"));
}

TEST(ImportCommand, WritesTheLevelAndNamesUnsureCells) {
  std::string cells = std::string(100, '0') + std::string(100, '1') + std::string(90, '2');
  cells[53] = '?';
  const Sandbox sandbox;
  sandbox.write("shot.png", triangle_screen(cells, false).png());
  const Output output = sandbox.run("import shot.png --output level.kami");
  EXPECT_EQ(output.code, 0);
  EXPECT_THAT(output.out, HasSubstr("29x10 triangles"));
  EXPECT_THAT(output.err, HasSubstr("level.kami:7: cell 5,3 was read as"));
  EXPECT_EQ(sandbox.run("import - < shot.png").out, sandbox.read("level.kami"));
  EXPECT_EQ(sandbox.run("import shot.png --json").object()["unsure"].items().size(), 1U);

  const Output solved = sandbox.run("solve shot.png --json");
  EXPECT_THAT(solved.err, HasSubstr("cell 5,3"));
  EXPECT_EQ(solved.object()["unsure"].items().at(0)["cell"].text(), "5,3");
  EXPECT_THAT(sandbox.run("solve shot.png").out, testing::ContainsRegex("unsure: .* 5,3"));
  EXPECT_EQ(solved.object()["length"].integer(),
            sandbox.run("solve level.kami --json").object()["length"].integer());
  EXPECT_EQ(sandbox.run("solve . --json").objects().size(), 1U)
      << "a picture is read only when named";
  EXPECT_EQ(sandbox.run("import shot.png --output ./shot.png").code, 2);
  EXPECT_EQ(sandbox.run("import level.kami --output other.kami").code, 2);
  EXPECT_FALSE(std::filesystem::exists(sandbox.path("other.kami")));
}

// Labels: corpus
TEST(KamiScreenshotCorpus, ScreensImportToTheirLevels) {
  SKIP_WITHOUT_SHARED();
  for (auto row : read_table(shared_path("kami/screens/index.tsv"))) {
    SCOPED_TRACE(row["file"]);
    const Transcript transcript =
        transcript_of(read_file(shared_path("kami/screens/" + row["file"])));
    EXPECT_LE(transcript.doubts.size(), 2U);
    if (row["level"].empty()) continue;
    EXPECT_EQ(pattern_in_file(transcript.text),
              pattern_in_file(read_file(shared_path("kami/grids/" + row["level"] + ".kami"))));
  }
}

// Labels: corpus
TEST(KamiScreenshotCorpus, OtherPeoplesScreensGiveTheirOptimum) {
  SKIP_WITHOUT_SHARED();
  for (auto row : read_table(shared_path("kami/screens/more/index.tsv"))) {
    SCOPED_TRACE(row["file"]);
    const Json object =
        Sandbox()
            .run("solve --json " + word(shared_path("kami/screens/more/" + row["file"])))
            .object();
    EXPECT_EQ(object["status"].text(), "optimal");
    EXPECT_EQ(object["length"].dump(), row["optimum"]);
    EXPECT_THAT(object["rules"].text(),
                HasSubstr(row["regions"] == "-" ? "" : row["regions"] + " regions"));
  }
}

}  // namespace
}  // namespace parproof::tests
