#pragma once

#include "engine/simulation/frame.hpp"

namespace stowage::simulation {

/// A workload, a Pod, a NodePool or a Node; or one part of a Node.
struct Address {
    api::ObjectKey key;
    Name part;
};

/// Whatever the case of `kind`.
std::optional<api::ObjectKey> findWorkload(const Frame& frame, std::string_view kind, Name ns, Name name);
/// `node/NAME`, `node/NAME/PART`, `pool/NAME` or `KIND/NAMESPACE/NAME`. Empty if the frame has no such thing.
std::optional<Address> findAddress(const Frame& frame, std::string_view text);

} // namespace stowage::simulation
