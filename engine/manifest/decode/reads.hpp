#pragma once

#include "engine/manifest/syntax/value.hpp"

#include <memory>
#include <optional>
#include <unordered_map>

namespace stowage::manifest {

/// How much a decoder took from a value. Of two uses of one value, the later here counts.
enum class Use : std::uint8_t {
    None,
    Presence,  ///< That it is there.
    Emptiness, ///< Also whether it holds anything.
    Name,      ///< Its text, which the user may have chosen.
    Fragment,  ///< Part of a name, which cannot be renamed to match the whole.
    Message,
    Selector, ///< In CEL.
    NodePattern,
    PoolPattern,
    Term, ///< Its text, which is one of upstream's words, an amount or a time.
};

/// What decoding one object has read of it. A snapshot keeps that, and no more.
struct Reads {
    struct Read {
        Use use = Use::None;
        bool hasChosenKey = false;             ///< It is a member of a free-form map.
        std::size_t fixedKeyLength = 0;        ///< How much of that key is upstream's all the same.
        std::optional<std::uint64_t> revision; ///< Of a pod template.
        std::shared_ptr<const Value> embedded; ///< The document that its text holds.
    };

    std::unordered_map<const Value*, Read> values;
};

} // namespace stowage::manifest
