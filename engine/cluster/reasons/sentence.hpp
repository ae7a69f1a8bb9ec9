#pragma once

#include "engine/core/name.hpp"

#include <string>
#include <vector>

namespace stowage::cluster {

/// Words that still know which of them are figures, so that several of one pattern can be said as one.
struct Sentence {
    struct Part {
        enum class Kind : std::uint8_t { Words, Amount, Server, Plural };

        Part(std::string words) : text(std::move(words)) {}
        Part(std::string_view words) : text(words) {}
        Part(const char* words) : text(words) {}
        Part(Name name) : text(name.str()) {}
        Part(Kind role, std::string words, double size = 0) : kind(role), text(std::move(words)), amount(size) {}

        Kind kind = Kind::Words;
        std::string text;
        double amount = 0;
    };

    std::vector<Part> parts;

    Sentence() = default;
    /// Each `{}` takes the next of the blanks, and `{1}` the second.
    Sentence(std::string_view pattern, const std::vector<Part>& blanks = {});
    Sentence& operator+=(const Sentence& next);

    std::string text() const;
    /// The same for two that differ only in amounts, plurals and servers.
    std::string pattern() const;
};

/// One for several of one pattern: `Needs 4 to 8 nvidia.com/gpu`.
std::string spanning(const std::vector<const Sentence*>& sentences);

/// As `describeAmount` spells it.
Sentence::Part amountPart(Name resource, std::int64_t amount);

} // namespace stowage::cluster
