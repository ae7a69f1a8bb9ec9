#pragma once

#include "engine/core/time.hpp"
#include "engine/manifest/syntax/value.hpp"

#include <functional>

namespace stowage::live {

/// Which cluster to read. Empty members are left to kubectl.
struct ClusterTarget {
    std::string kubeconfig;
    std::string context;
    Duration timeout = std::chrono::seconds(60); ///< Of each request.
};

struct KubectlError {
    enum class Cause : std::uint8_t {
        Forbidden,
        NotServed,
        PageExpired,
        ServerFault, ///< Of this one request: an aggregated API or a conversion webhook is down.
        Fatal,       ///< No request can succeed.
    };

    Cause cause = Cause::Fatal;
    std::string message;  ///< For the user.
    bool mayPass = false; ///< The same request may succeed in a moment.
};

template <typename T>
using KubectlResult = Result<T, KubectlError>;

/// The user's own kubectl, which knows their login plugins and proxies. It can do nothing but read.
class Kubectl {
public:
    Kubectl(ClusterTarget target, std::function<bool()> keepGoing);

    /// The current one first.
    KubectlResult<std::vector<std::string>> contexts() const;
    /// Settles which cluster each later `get` reads, even if the current context changes meanwhile.
    void aim();
    /// After `aim`. Empty if there is no kubeconfig.
    const std::string& context() const { return m_target.context; }
    /// One GET of the API server. It is tried again for a few seconds if the server fails or the connection is cut.
    KubectlResult<manifest::Value> get(const std::string& path) const;

private:
    std::vector<std::string> targetFlags() const;
    KubectlResult<std::string> run(std::vector<std::string> arguments) const;
    bool keepsServerPath() const;
    KubectlResult<manifest::Value> getOnce(const std::string& path) const;

    ClusterTarget m_target;
    std::function<bool()> m_keepGoing;
    std::vector<std::string> m_settings; ///< Of its environment.
    std::vector<std::string> m_getFlags;
    std::string m_pathPrefix;
};

} // namespace stowage::live
