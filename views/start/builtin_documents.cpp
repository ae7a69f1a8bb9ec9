#include "views/start/builtin_documents.hpp"

#include "engine/manifest/document/builtin_files.hpp"
#include "engine/manifest/syntax/parsers.hpp"
#include "views/theme/text.hpp"

#include <QStringList>

#include <algorithm>
#include <map>

namespace stowage::views {
namespace {

/// `Part of a gang` for `part-of-a-gang.yaml`.
QString captionOfFile(QString name) {
    name = name.section('.', 0, 0).replace('-', ' ');
    for (const char* proper : {"DaemonSet", "HAMi", "HyperNode", "KAI", "NUMA"})
        name.replace(proper, proper, Qt::CaseInsensitive);
    return name.left(1).toUpper() + name.mid(1);
}

QString openingComment(std::string_view text) {
    QString comment;
    for (; text.starts_with("# "); text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1))
        comment += qstr(text.substr(1, text.find('\n') - 1));
    return comment.trimmed();
}

} // namespace

const std::vector<BuiltinDocument>& builtinSamples() {
    static const std::vector<BuiltinDocument> kSamples = [] {
        std::vector<BuiltinDocument> samples;
        for (const manifest::BuiltinFile& file : manifest::builtinFilesUnder("samples/")) {
            const QStringList path = qstr(file.path).split('/');
            samples.push_back({file.path, captionOfFile(path.back()), path.size() > 2 ? captionOfFile(path[1]) : "",
                               openingComment(file.text)});
        }
        // The smallest folders come first, so that the largest does not bury them.
        std::map<QString, int> sizes;
        for (const BuiltinDocument& sample : samples) sizes[sample.folder] += !sample.folder.isEmpty();
        std::ranges::stable_sort(samples, {}, [&sizes](const BuiltinDocument& sample) { return sizes[sample.folder]; });
        return samples;
    }();
    return kSamples;
}

const std::vector<BuiltinDocument>& builtinLessons() {
    static const std::vector<BuiltinDocument> kLessons = [] {
        std::vector<BuiltinDocument> lessons;
        for (const manifest::BuiltinFile& file : manifest::builtinFilesUnder("resources/lessons/"))
            manifest::parseYaml(file.text, [&](const manifest::Value& object, std::string_view) {
                if (object["kind"].text() != "Lesson") return;
                const manifest::Value& spec = object["spec"];
                lessons.push_back({file.path,
                                   qformat("{}. {}", lessons.size() + 1, spec["title"].text()),
                                   {},
                                   qstr(spec["summary"].text()).trimmed()});
            });
        return lessons;
    }();
    return kLessons;
}

} // namespace stowage::views
