#include "screenshot/image.hpp"

#include <fmt/format.h>
#include <png.h>

#include <algorithm>
#include <csetjmp>
#include <cstdio>
#include <memory>

// It needs <cstdio> first.
#include <jpeglib.h>
// It needs <jpeglib.h> first.
#include <jerror.h>

#include "parproof/errors.hpp"
#include "parproof/text.hpp"

namespace parproof::kami {
namespace {

constexpr std::uint64_t most_pixels = 25'000'000;
/// Encoders write about ten. Each costs a pass over the whole picture, however short it is.
constexpr int most_scans = 100;

bool is_png(std::string_view head) { return head.starts_with("\x89PNG"); }
bool is_jpeg(std::string_view head) { return head.starts_with("\xFF\xD8\xFF"); }

void allocate(Image& image, std::uint64_t width, std::uint64_t height) {
  if (width * height > most_pixels) {
    throw InputError(
        0, fmt::format("the picture is too large: {} by {} pixels, and the most is {} million",
                       width, height, most_pixels / 1'000'000));
  }
  image = {static_cast<int>(width), static_cast<int>(height),
           std::vector<std::uint8_t>(3 * width * height)};
}

[[noreturn]] void refuse_damaged(std::string_view format, const char* message) {
  throw InputError(0, fmt::format("the {} picture cannot be decoded: {}", format, message));
}

/// libpng inflates and keeps compressed text before it tells the picture's size, up to 8 GB of it.
std::string without_text_chunks(std::string_view bytes) {
  constexpr std::size_t signature_size = 8;
  constexpr std::size_t frame_size = 12;  // A chunk's length, type and checksum.
  std::string kept(bytes.substr(0, signature_size));
  for (bytes.remove_prefix(kept.size()); bytes.size() >= frame_size;) {
    const std::size_t size = png_get_uint_32(reinterpret_cast<png_const_bytep>(bytes.data()));
    const std::string_view chunk = bytes.substr(0, frame_size + size);
    if (chunk.substr(4, 4) != "zTXt" && chunk.substr(4, 4) != "iTXt") kept += chunk;
    bytes.remove_prefix(chunk.size());
  }
  return kept;
}

Image decode_png(std::string_view file) {
  const std::string bytes = without_text_chunks(file);
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  const std::unique_ptr<png_image, decltype(&png_image_free)> owner(&png, png_image_free);
  if (png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()) == 0)
    refuse_damaged("PNG", png.message);
  Image image;
  allocate(image, png.width, png.height);
  png.format = PNG_FORMAT_RGB;
  png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  const png_color white = {255, 255, 255};
  if (png_image_finish_read(&png, &white, image.bytes.data(), 0, nullptr) == 0)
    refuse_damaged("PNG", png.message);
  return image;
}

/// libjpeg reports a fault by a call that must not return, so `decode` is left by a long jump and
/// keeps no objects of its own.
class JpegDecoder {
 public:
  JpegDecoder() {
    state_.err = jpeg_std_error(&errors_);
    state_.client_data = this;
    errors_.error_exit = give_up;
    errors_.emit_message = [](j_common_ptr state, int level) {
      if (level < 0 && of(state).warns_of_damage()) give_up(state);
    };
    monitor_.progress_monitor = [](j_common_ptr state) {
      if (of(state).state_.input_scan_number > most_scans) std::longjmp(of(state).escape_, 1);
    };
  }
  JpegDecoder(const JpegDecoder&) = delete;
  JpegDecoder& operator=(const JpegDecoder&) = delete;
  ~JpegDecoder() { jpeg_destroy_decompress(&state_); }

  void decode(std::string_view bytes, Image& image) {
    if (setjmp(escape_) != 0) refuse();
    jpeg_create_decompress(&state_);
    state_.progress = &monitor_;
    jpeg_mem_src(&state_, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
    jpeg_read_header(&state_, TRUE);
    allocate(image, state_.image_width, state_.image_height);
    state_.out_color_space = JCS_RGB;
    jpeg_start_decompress(&state_);
    while (state_.output_scanline < state_.output_height) {
      JSAMPROW row = &image.bytes[std::size_t{3} * image.width * state_.output_scanline];
      jpeg_read_scanlines(&state_, &row, 1);
    }
  }

 private:
  static JpegDecoder& of(j_common_ptr state) {
    return *static_cast<JpegDecoder*>(state->client_data);
  }

  [[noreturn]] static void give_up(j_common_ptr state) {
    state->err->format_message(state, of(state).message_.data());
    std::longjmp(of(state).escape_, 1);
  }

  /// libjpeg would fill damage with grey. Its other warnings are about quirks of headers.
  [[nodiscard]] bool warns_of_damage() const {
    const int code = errors_.msg_code;
    return code != JWRN_JFIF_MAJOR && code != JWRN_NOT_SEQUENTIAL &&
           (code != JWRN_EXTRANEOUS_DATA || state_.input_scan_number != 0);
  }

  [[noreturn]] void refuse() const {
    if (message_[0] != 0) refuse_damaged("JPEG", message_.data());
    throw InputError(0, fmt::format("the JPEG picture has more than {} scans", most_scans));
  }

  jpeg_decompress_struct state_{};
  jpeg_error_mgr errors_{};
  jpeg_progress_mgr monitor_{};
  std::jmp_buf escape_{};
  std::array<char, JMSG_LENGTH_MAX> message_{};
};

}  // namespace

Rgb Image::at(double x, double y) const {
  const std::size_t column = std::clamp(static_cast<int>(x), 0, width - 1);
  const std::size_t row = std::clamp(static_cast<int>(y), 0, height - 1);
  const std::uint8_t* pixel = &bytes[3 * ((row * width) + column)];
  return {1.0 * pixel[0], 1.0 * pixel[1], 1.0 * pixel[2]};
}

bool is_picture(std::string_view head) {
  const auto has = [&](std::size_t offset, std::string_view mark) {
    return head.size() > offset && head.substr(offset).starts_with(mark);
  };
  return is_png(head) || is_jpeg(head) || has(0, "GIF87a") || has(0, "GIF89a") ||
         (has(0, "RIFF") && has(8, "WEBP")) || has(4, "ftypheic") || has(4, "ftypavif");
}

Image decode_picture(std::string_view bytes) {
  if (bytes.size() > Text::most_bytes) {
    throw InputError(
        0, fmt::format("the picture is too large: the most is {} MiB", Text::most_bytes >> 20));
  }
  if (is_png(bytes)) return decode_png(bytes);
  if (!is_jpeg(bytes))
    throw InputError(0, "only PNG and JPEG pictures can be read; save it as one");
  Image image;
  JpegDecoder().decode(bytes, image);
  return image;
}

}  // namespace parproof::kami
