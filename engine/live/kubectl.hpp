#pragma once

#include "engine/core/time.hpp"
#include "engine/manifest/value.hpp"

#include <functional>

namespace stowage::live {

/// Which cluster to read. Empty members are left to kubectl.
struct Target {
    std::string kubeconfig;
    std::string context;
    Duration timeout = std::chrono::seconds(60); ///< Of each request.
};

struct Refusal {
    enum class Cause : std::uint8_t {
        Forbidden,
        NotServed,
        PageExpired,
        ServerFault, ///< Of this one request: an aggregated API or a conversion webhook is down.
        Fatal,       ///< No request can succeed.
    };

    Cause cause = Cause::Fatal;
    std::string message; ///< For the user.
};

template <typename T>
using Answer = Result<T, Refusal>;

/// The user's own kubectl, which knows their login plugins and proxies. It can do nothing but read.
class Kubectl {
public:
    Kubectl(Target target, std::function<bool()> keepGoing)
        : m_target(std::move(target)), m_keepGoing(std::move(keepGoing)) {}

    /// The current one first.
    Answer<std::vector<std::string>> contexts() const;
    /// One GET of the API server.
    Answer<manifest::Value> get(const std::string& path) const;

private:
    Answer<std::string> run(std::vector<std::string> arguments) const;

    Target m_target;
    std::function<bool()> m_keepGoing;
};

} // namespace stowage::live
