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
#include "screenshot/orientation.hpp"

namespace parproof::kami {
namespace {

constexpr std::uint64_t most_pixels = 25'000'000;
/// Encoders write about ten. Each costs a pass over the whole picture, however short it is.
constexpr int most_scans = 100;

bool is_png(std::string_view head) { return head.starts_with("\x89PNG"); }
bool is_jpeg(std::string_view head) { return head.starts_with("\xFF\xD8\xFF"); }

/// The name of a common format that cannot be decoded, or empty.
std::string_view other_format(std::string_view head) {
  using namespace std::string_view_literals;
  const auto has = [&](std::size_t offset, std::string_view mark) {
    return head.size() > offset && head.substr(offset).starts_with(mark);
  };
  // There are many brands, but text never has the zeros of this box's length.
  if (has(0, "\0\0"sv) && has(4, "ftyp")) {
    const std::string_view brands = head.substr(0, head[3] & 0xFF);
    const auto names = [&](std::string_view brand) {
      return brands.find(brand) != std::string_view::npos;
    };
    if (names("avif") || names("avis")) return "AVIF";
    return names("hei") || names("hev") || names("mif") || names("msf") ? "HEIC (HEIF)"
                                                                        : "MP4 or QuickTime";
  }
  if (has(0, "GIF87a") || has(0, "GIF89a")) return "GIF";
  if (has(0, "RIFF") && has(8, "WEBP")) return "WebP";
  if (has(0, "BM") && has(6, "\0\0\0\0"sv)) return "BMP";
  if (has(0, "II*\0"sv) || has(0, "MM\0*"sv)) return "TIFF";
  if (has(0, "\xFF\x0A") || has(0, "\0\0\0\x0CJXL "sv)) return "JPEG XL";
  if (has(0, "\0\0\0\x0CjP  "sv)) return "JPEG 2000";
  if (has(0, "8BPS\0"sv)) return "Photoshop";
  return has(0, "%PDF-") ? "PDF" : "";
}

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
    jpeg_save_markers(&state_, JPEG_APP0 + 1, 0xFFFF);
    jpeg_read_header(&state_, TRUE);
    if (state_.jpeg_color_space == JCS_CMYK || state_.jpeg_color_space == JCS_YCCK)
      throw InputError(0, "the JPEG picture is in CMYK, for print; save it in RGB");
    allocate(image, state_.image_width, state_.image_height);
    state_.out_color_space = JCS_RGB;
    jpeg_start_decompress(&state_);
    while (state_.output_scanline < state_.output_height) {
      JSAMPROW row = &image.bytes[std::size_t{3} * image.width * state_.output_scanline];
      jpeg_read_scanlines(&state_, &row, 1);
    }
    for (jpeg_saved_marker_ptr marker = state_.marker_list; marker != nullptr;
         marker = marker->next)
      apply_orientation({reinterpret_cast<const char*>(marker->data), marker->data_length}, image);
  }

 private:
  static JpegDecoder& of(j_common_ptr state) {
    return *static_cast<JpegDecoder*>(state->client_data);
  }

  [[noreturn]] static void give_up(j_common_ptr state) {
    state->err->format_message(state, of(state).message_.data());
    std::longjmp(of(state).escape_, 1);
  }

  /// libjpeg would fill damage with grey. Its other warnings are about quirks of headers, or
  /// padding before the end.
  [[nodiscard]] bool warns_of_damage() const {
    const int code = errors_.msg_code;
    return code != JWRN_JFIF_MAJOR && code != JWRN_NOT_SEQUENTIAL &&
           (code != JWRN_EXTRANEOUS_DATA ||
            (state_.input_scan_number != 0 && errors_.msg_parm.i[1] != JPEG_EOI));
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
  return is_png(head) || is_jpeg(head) || !other_format(head).empty();
}

Image decode_picture(std::string_view bytes) {
  if (bytes.size() > Text::most_bytes) {
    throw InputError(
        0, fmt::format("the picture is too large: the most is {} MiB", Text::most_bytes >> 20));
  }
  if (is_png(bytes)) return decode_png(bytes);
  if (!is_jpeg(bytes)) {
    throw InputError(
        0,
        fmt::format(
            "this is in the format {}, and only PNG and JPEG pictures can be read; save it as one",
            other_format(bytes)));
  }
  Image image;
  JpegDecoder().decode(bytes, image);
  return image;
}

}  // namespace parproof::kami
