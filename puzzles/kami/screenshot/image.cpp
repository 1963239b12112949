#include "screenshot/image.hpp"

#include <fmt/core.h>
#include <png.h>

#include <algorithm>
#include <csetjmp>
#include <cstdio>
#include <memory>

// It needs <cstdio> first.
#include <jpeglib.h>

#include "parproof/errors.hpp"
#include "parproof/text.hpp"

namespace parproof::kami {
namespace {

constexpr std::uint64_t most_pixels = 25'000'000;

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

Image decode_png(std::string_view bytes) {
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
    // A warning means damage, which libjpeg would fill with grey.
    errors_.emit_message = [](j_common_ptr state, int level) {
      if (level < 0) give_up(state);
    };
  }
  JpegDecoder(const JpegDecoder&) = delete;
  JpegDecoder& operator=(const JpegDecoder&) = delete;
  ~JpegDecoder() { jpeg_destroy_decompress(&state_); }

  void decode(std::string_view bytes, Image& image) {
    if (setjmp(escape_) != 0) refuse_damaged("JPEG", message_.data());
    jpeg_create_decompress(&state_);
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
  [[noreturn]] static void give_up(j_common_ptr state) {
    auto* decoder = static_cast<JpegDecoder*>(state->client_data);
    state->err->format_message(state, decoder->message_.data());
    std::longjmp(decoder->escape_, 1);
  }

  jpeg_decompress_struct state_{};
  jpeg_error_mgr errors_{};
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
