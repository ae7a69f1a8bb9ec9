#pragma once

#include "engine/manifest/value.hpp"

#include <functional>
#include <map>
#include <set>

namespace stowage::live {

/// Renames things word by word, the same way everywhere, so that `web-0` still belongs to `web` and selectors still
/// match. Every word goes, but for those of Kubernetes itself and those that describe hardware. Words keep their order.
class Redactor {
public:
    /// Drops what cannot be renamed, and notes its words. Every object must be studied before any is redacted.
    void study(manifest::Value& object);
    void redact(manifest::Value& object);

private:
    using Rewrite = std::function<std::string(std::string_view text, bool isProse)>;

    void visit(manifest::Value& value, const Rewrite& rewrite, bool isLabelValue = false);
    void keepWordsOfHardware(const manifest::Value& value);
    void keepWordsOf(std::string_view text);
    void assignNames();

    std::set<std::string, std::less<>> m_kept;
    std::map<std::string, std::string, std::less<>> m_names;
    bool m_areAssigned = false;
};

} // namespace stowage::live
