#pragma once

#include "engine/cel/device_facts.hpp"
#include "engine/core/result.hpp"

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace stowage::cel {

struct CompileError {
    int line = 1;   ///< Within the expression, from 1.
    int column = 1; ///< In characters, from 1.
    std::string message;
};

/// The gates and the version that change what an API server compiles.
struct Dialect {
    bool hasListAttributes = false;     ///< DRAListTypeAttributes
    bool hasConsumableCapacity = false; ///< DRAConsumableCapacity
    int minor = 37;                     ///< Of Kubernetes 1.34 to 1.37.
};

/// A compiled device selector. It is immutable, and may be shared between threads.
class Selector {
public:
    /// Refuses what every API server would: bad syntax, bad types, and expressions past its limits.
    static Result<std::shared_ptr<const Selector>, CompileError> compile(std::string_view expression);
    virtual ~Selector() = default;

    virtual const std::string& expression() const = 0;
    /// Why an API server with those gates would not take it, if it would not.
    virtual std::optional<CompileError> refusalUnder(Dialect dialect) const = 0;
    /// An error is upstream's own text, as it follows `CEL runtime error: `.
    virtual Result<bool> matches(const DeviceFacts& device) const = 0;
};

/// Whether `text` is a strict semantic version, as a `version` attribute must be.
bool isSemanticVersion(std::string_view text);

} // namespace stowage::cel
