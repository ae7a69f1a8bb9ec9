#include "engine/cel/library/library.hpp"
#include "engine/cel/library/url.hpp"
#include "engine/cel/runtime/characters.hpp"
#include "engine/core/text.hpp"

#include <algorithm>
#include <map>

namespace stowage::cel {
namespace {

/// The items of a URL's value.
enum UrlItem : std::uint8_t { kScheme, kHost, kPath, kQuery };

Value toUrl(const Call& call) {
    Context& context = call.context;
    const Result<Url> url = readUrl(call[0].text());
    if (!url) return context.error("URL parse error during conversion from string: {}", url.error());
    const Value items[] = {context.text(url->scheme), context.text(url->host), context.text(url->path),
                           context.text(url->query), context.text(url->others)};
    return context.list(items, Kind::Url);
}

template <UrlItem Item>
Value urlItem(const Call& call) {
    return call[0].items()[Item];
}

template <bool IsPort>
Value hostnameOrPort(const Call& call) {
    std::string_view host = urlItem<kHost>(call).text();
    call.context.work(host.size());
    const std::size_t colon = host.rfind(':');
    const bool hasPort = colon != std::string_view::npos && std::ranges::all_of(host.substr(colon + 1), isDigit);
    if (IsPort) return Value::ofText(hasPort ? host.substr(colon + 1) : "");
    if (hasPort) host = host.substr(0, colon);
    return Value::ofText(host.starts_with('[') && host.ends_with(']') ? host.substr(1, host.size() - 2) : host);
}

Value queryOf(const Call& call) {
    const std::string query = replaced(std::string(urlItem<kQuery>(call).text()), "+", " ");
    call.context.work(query.size());
    std::map<std::string, std::vector<Value>> values;
    for (const std::string_view pair : stowage::split(std::string_view(query).substr(query.empty() ? 0 : 1), '&')) {
        const std::size_t equals = pair.find('=');
        const Result<std::string> key = percentDecoded(pair.substr(0, equals));
        const Result<std::string> value =
            percentDecoded(equals == std::string_view::npos ? "" : pair.substr(equals + 1));
        // Go drops a pair that it cannot read.
        if (key && value && pair.find(';') == std::string_view::npos) values[*key].push_back(call.context.text(*value));
    }
    std::vector<Value> entries;
    for (const auto& [key, items] : values)
        entries.insert(entries.end(), {call.context.text(key), call.context.list(items)});
    return call.context.list(entries, Kind::Map);
}

Value isUrl(const Call& call) {
    call.context.work(call[0].size);
    return Value::ofBool(requestUrlProblem(call[0].text()).empty());
}

constexpr Definition kUrls[] = {
    {"url", "string -> url", toUrl, Cost::Scan, ResultSize::Same},
    {"isURL", "string -> bool", isUrl},
    {".getScheme", "url -> string", urlItem<kScheme>},
    {".getHost", "url -> string", urlItem<kHost>},
    {".getHostname", "url -> string", hostnameOrPort<false>},
    {".getPort", "url -> string", hostnameOrPort<true>},
    {".getEscapedPath", "url -> string", urlItem<kPath>},
    {".getQuery", "url -> map(string,list(string))", queryOf},
};

} // namespace

std::span<const Definition> urlFunctions() {
    return kUrls;
}

} // namespace stowage::cel
