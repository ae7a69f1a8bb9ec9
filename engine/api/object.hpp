#pragma once

#include "engine/api/labels.hpp"
#include "engine/api/release.hpp"
#include "engine/core/hash.hpp"
#include "engine/core/notice.hpp"
#include "engine/core/time.hpp"

#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace stowage::api {

struct NamespacedName {
    Name ns;
    Name name;

    auto operator<=>(const NamespacedName&) const = default;
};

/// What makes two objects the same one.
struct ObjectKey {
    Name group; ///< Empty for the core group.
    Name kind;
    Name ns; ///< Empty for a kind that has no namespace.
    Name name;

    auto operator<=>(const ObjectKey&) const = default;
};

inline ObjectKey keyOf(std::string_view group, std::string_view kind, Name ns, Name name) {
    return {Name(group), Name(kind), ns, name};
}
/// `Kind/namespace/name`, or `Kind/name`.
std::string toString(const ObjectKey& key);
/// `batch` of `batch/v1`. Stowage's own group is `stowage`.
Name groupOf(std::string_view apiVersion);

/// The `stowage/` annotations, which give a workload its place in time.
struct Timing {
    std::optional<Time> submitAt;
    std::optional<Duration> duration;
    std::optional<Duration> checkpointInterval;
    std::optional<Duration> restartTime;
    std::optional<bool> lockstep;
    std::optional<Duration> pullTime;    ///< Of a pod's images, on a node that lacks them.
    std::optional<Duration> startupTime; ///< From then until it is ready.

    /// These, with what they leave out taken from `outer`.
    Timing within(const Timing& outer) const;
};

struct OwnerReference {
    Name apiVersion;
    Name kind;
    Name name;
};

/// Something wrong with an object only where a gate stands a certain way. With its gate off, a field is dropped unread.
struct GatedFault {
    Notice fault;
    /// The rest of its message, in a release in which it is a fault.
    std::function<std::optional<std::string>(const Release&)> under;
};

struct Object {
    Object() = default;
    Object(const Object&) = default;
    Object& operator=(const Object&) = default;
    virtual ~Object() = default;

    Name apiVersion;
    ObjectKey key;
    Labels labels;
    Labels annotations; ///< Only those of Kubernetes, its subprojects and Stowage.
    std::optional<OwnerReference> controller;
    std::int64_t createdAt = 0; ///< Seconds since 1970; 0 when no cluster has stored it.
    bool deleting = false;
    std::uint32_t uidOrder = 0; ///< Sorts as its UID does.
    Timing timing;
    SourceLocation location;
    std::vector<GatedFault> gatedFaults;

    NamespacedName namespacedName() const { return {key.ns, key.name}; }
    Notice notice(Severity severity, std::string message) const;
};
using ObjectPtr = std::shared_ptr<const Object>;

/// Null if the object is of another type.
template <typename T>
std::shared_ptr<const T> as(const ObjectPtr& object) {
    const Object* raw = object.get();
    return raw && typeid(*raw) == typeid(T) ? std::static_pointer_cast<const T>(object) : nullptr;
}

/// An object with only its identity filled in.
template <typename T>
std::shared_ptr<T> makeObject(std::string_view apiVersion, std::string_view kind, Name ns, Name name) {
    auto object = std::make_shared<T>();
    object->apiVersion = Name(apiVersion);
    object->key = {groupOf(apiVersion), Name(kind), ns, name};
    return object;
}

/// A count, or a percentage of some total.
struct IntOrPercent {
    int value = 0;
    bool isPercent = false;

    int roundedUp(int total) const {
        return isPercent ? static_cast<int>((std::int64_t{value} * total + 99) / 100) : value;
    }
    int roundedDown(int total) const { return isPercent ? static_cast<int>(std::int64_t{value} * total / 100) : value; }
};

} // namespace stowage::api

template <>
struct std::hash<stowage::api::NamespacedName> {
    std::size_t operator()(const stowage::api::NamespacedName& key) const {
        return key.ns.hash() * 31 + key.name.hash();
    }
};

template <>
struct std::hash<stowage::api::ObjectKey> {
    std::size_t operator()(const stowage::api::ObjectKey& key) const {
        return (key.kind.hash() * 31 + key.ns.hash()) * 31 + key.name.hash();
    }
};
