#pragma once

#include "engine/api/object.hpp"
#include "engine/core/notice.hpp"
#include "engine/core/quantity.hpp"
#include "engine/core/time.hpp"
#include "engine/manifest/decode/reads.hpp"

#include <limits>
#include <optional>
#include <type_traits>

namespace stowage::manifest {

/// What decoding one object has found wrong with it.
struct Findings {
    const Value* root = nullptr;
    Name file;
    std::string object;
    Notices faults;
    Notices notices;
    Reads* reads = nullptr; ///< Set while a snapshot is taken.
    std::vector<api::GatedFault> gatedFaults;
};

/// A place in an object's tree, which may be absent. Reading a value of the wrong type records a fault and gives the
/// default, so that a decoder needs no error handling and one pass finds every fault.
///
/// Each way of reading notes its `Use`, so a snapshot keeps whatever a decoder reads.
class Field {
public:
    explicit Field(Findings& findings) : m_findings(&findings), m_value(findings.root) {}

    /// Null counts as absent, as it does for the API server.
    explicit operator bool() const { return keep(Use::Presence).m_value && !m_value->isNull(); }
    /// Counts as reading a scalar's text, or whether a list or a map is empty.
    const Value& value() const;
    /// Counts as no reading: it is for choosing what to read.
    const Value& peek() const;
    /// The name that it has in its map.
    std::string_view key() const {
        return keep(Use::Presence).m_value ? std::string_view(m_value->key()) : m_missingKey;
    }
    Findings& findings() const { return *m_findings; }
    SourceLocation location() const;
    /// From the top of the object: `spec.jobs[2].gpus`.
    std::string path() const;

    Field operator[](std::string_view key) const;
    /// Gives a notice for each member that is not among the space-separated `names`.
    const Field& allow(std::string_view names) const;
    /// Records a fault if it is absent or empty.
    const Field& required() const;
    /// Gives a notice if it is present, and not empty: it could change a placement but is not modelled.
    void notModelled(std::string_view consequence = "it is ignored") const;

    /// Has a snapshot keep it, for that use.
    const Field& keep(Use use = Use::Name) const {
        if (m_findings->reads) note(use);
        return *this;
    }
    /// Of a member of a free-form map: its key is upstream's word, but for its last `chosen` characters.
    void fixKey(std::size_t chosen = 0) const;
    /// Null if it is absent, or if no snapshot is being taken.
    Reads::Read* read() const;

    std::string_view text(std::string_view fallback = {}) const;
    Name name(std::string_view fallback = {}) const { return Name(text(fallback)); }
    bool flag(bool fallback = false) const;
    std::int64_t integer(std::int64_t fallback = 0) const;
    int count(int fallback = 0, int least = 0, int most = std::numeric_limits<int>::max()) const;
    double number(double fallback = 0) const;
    Quantity quantity() const;
    /// In Go's spelling, `1h30m`.
    std::optional<Duration> duration() const;
    /// A whole number of seconds.
    std::optional<Duration> seconds() const;
    std::int64_t timestamp() const;
    std::optional<int> optionalCount(int least = 0) const {
        return *this ? std::optional(count(0, least)) : std::nullopt;
    }

    /// The position of its text among the space-separated `words`, as an enum that is in the same order.
    template <typename Enum>
    Enum oneOf(std::string_view words, Enum fallback) const {
        return static_cast<Enum>(positionIn(words, static_cast<int>(fallback)));
    }

    std::vector<Field> items() const;
    std::vector<Field> members() const;
    std::vector<Name> names() const;
    template <typename Decode>
    auto list(Decode decode) const {
        std::vector<std::invoke_result_t<Decode, const Field&>> decoded;
        for (const Field& item : items()) decoded.push_back(decode(item));
        return decoded;
    }
    template <typename Decode>
    auto optional(Decode decode) const -> std::optional<std::invoke_result_t<Decode, const Field&>> {
        if (!*this) return std::nullopt;
        return decode(*this);
    }

    void fail(std::string_view what) const;
    /// For what can be judged only once the release is chosen.
    void failUnder(std::function<std::optional<std::string>(const api::Release&)> faultOf) const;
    /// The faults that `read` records count only in a release to which this applies.
    void faultsOnlyIf(const std::function<bool(const api::Release&)>& applies, const std::function<void()>& read) const;
    void underGate(api::Gate gate, const std::function<void()>& read) const {
        faultsOnlyIf([gate](const api::Release& release) { return release.has(gate); }, read);
    }
    void warn(std::string_view what) const;

private:
    Field(Findings* findings, const Value* value) : m_findings(findings), m_value(value) {}
    void note(Use use) const;
    bool is(Value::Type type, std::string_view expected) const;
    int positionIn(std::string_view words, int fallback) const;
    std::vector<Field> children(Value::Type type, std::string_view expected) const;
    Notice finding(Severity severity, std::string_view what) const;

    Findings* m_findings;
    const Value* m_value;
    // Where an absent field would have been: below this value, under this key, and perhaps further.
    const Value* m_nearest = nullptr;
    std::string_view m_missingKey;
};

} // namespace stowage::manifest
