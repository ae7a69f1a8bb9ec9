#pragma once

#include "engine/core/result.hpp"

#include <memory>
#include <string>

namespace stowage::files {

// Encodings have iconv's names.

inline const std::string kUtf8 = "UTF-8";

/// The one that the text's byte-order mark names, or else `unmarked`.
std::string encodingOf(std::string_view bytes, const std::string& unmarked = kUtf8);

/// Turns a text from one encoding into another, in parts that may end inside a character.
class Recoder {
public:
    static Result<Recoder> open(const std::string& from, const std::string& to);

    /// What it gives is good until the next call.
    Result<std::string_view> add(std::string_view bytes);
    Result<void> finish() const;

private:
    struct Close {
        void operator()(void* converter) const;
    };

    tl::unexpected<std::string> invalid() const;

    std::unique_ptr<void, Close> m_converter;
    std::string m_from;
    std::string m_unread;
    std::string m_recoded;
    std::size_t m_offset = 0; ///< Of the unread bytes, in the whole text.
};

Result<std::string> recoded(std::string_view bytes, const std::string& from, const std::string& to);

} // namespace stowage::files
