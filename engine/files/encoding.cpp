#include "engine/files/encoding.hpp"

#include "engine/core/text.hpp"

#include <array>
#include <cerrno>
#include <cstdint>

#include <fmt/format.h>
#include <iconv.h>

namespace stowage::files {

std::string encodingOf(std::string_view bytes, const std::string& unmarked) {
    if (bytes.starts_with("\xff\xfe")) return "UTF-16LE";
    if (bytes.starts_with("\xfe\xff")) return "UTF-16BE";
    return bytes.starts_with("\xef\xbb\xbf") ? kUtf8 : unmarked;
}

void Recoder::Close::operator()(void* converter) const {
    iconv_close(converter);
}

Result<Recoder> Recoder::open(const std::string& from, const std::string& to) {
    iconv_t converter = iconv_open(to.c_str(), from.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1)
        return failure(fmt::format("there is no encoding \"{}\"; `iconv --list` has their names",
                                   printable(from == kUtf8 ? to : from)));
    Recoder recoder;
    recoder.m_converter.reset(converter);
    recoder.m_from = from;
    return recoder;
}

Result<std::string_view> Recoder::add(std::string_view bytes) {
    m_unread += bytes;
    m_recoded.clear();
    char* source = m_unread.data();
    std::size_t unread = m_unread.size();
    int error = E2BIG;
    for (std::array<char, 1 << 16> part; error == E2BIG;) {
        char* target = part.data();
        std::size_t room = part.size();
        error = iconv(m_converter.get(), &source, &unread, &target, &room) == static_cast<std::size_t>(-1) ? errno : 0;
        m_recoded.append(part.data(), target);
    }
    m_offset += m_unread.size() - unread;
    m_unread.erase(0, m_unread.size() - unread);
    // EINVAL is a character whose rest is still to come.
    if (error != 0 && error != EINVAL) return invalid();
    return std::string_view(m_recoded);
}

Result<void> Recoder::finish() const {
    if (!m_unread.empty()) return invalid();
    return {};
}

tl::unexpected<std::string> Recoder::invalid() const {
    return failure(fmt::format("it is not valid {} at byte {}", m_from, m_offset + 1));
}

Result<std::string> recoded(std::string_view bytes, const std::string& from, const std::string& to) {
    Result<Recoder> recoder = Recoder::open(from, to);
    if (!recoder) return failure(recoder.error());
    const Result<std::string_view> text = recoder->add(bytes);
    if (!text) return failure(text.error());
    return recoder->finish().map([&text] { return std::string(*text); });
}

} // namespace stowage::files
