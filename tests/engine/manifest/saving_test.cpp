#include "engine/core/text.hpp"
#include "engine/files/bytes.hpp"
#include "engine/files/opened_files.hpp"
#include "engine/files/source_text.hpp"
#include "engine/manifest/edits/edits.hpp"
#include "engine/manifest/edits/merge.hpp"
#include "engine/manifest/saving/yaml_patch.hpp"
#include "engine/manifest/syntax/parsers.hpp"
#include "engine/manifest/syntax/yaml_writer.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/runs.hpp"

#include <filesystem>
#include <fstream>
#include <random>

namespace stowage::manifest {
namespace {

namespace fs = std::filesystem;
using files::OpenedFiles;
using files::readBytes;
using test::documentOf;
using test::orThrow;

class Folder {
public:
    Folder() : m_path(fs::temp_directory_path() / fmt::format("stowage-{:x}", std::random_device()())) {
        fs::create_directory(m_path);
    }
    ~Folder() { fs::remove_all(m_path); }

    std::string operator/(const char* name) const { return m_path / name; }
    std::string write(const char* name, const std::string& bytes) const {
        std::ofstream(*this / name, std::ios::binary) << bytes;
        return *this / name;
    }

private:
    fs::path m_path;
};

std::vector<std::string> everyYamlFile() {
    std::vector<std::string> paths;
    for (const char* folder : {"samples", "resources", "tests/acceptance/cases", "tests/engine", "tests/released"})
        for (const auto& entry : fs::recursive_directory_iterator(fs::path(STOWAGE_SOURCE_DIR) / folder))
            if (entry.path().extension() == ".yaml") paths.push_back(entry.path());
    std::ranges::sort(paths);
    return paths;
}

std::string pool(const char* name, int replicas) {
    return fmt::format("apiVersion: stowage/v1\nkind: NodePool\nmetadata: {{name: {}}}\nspec:\n"
                       "  machine: hgx-h100  # the usual\n  replicas: {}\n",
                       name, replicas);
}

api::ObjectKey poolKey(const char* name) {
    return {Name("stowage"), Name("NodePool"), {}, Name(name)};
}

Document withField(const Document& document, const char* name, const char* path, const Value& value) {
    return orThrow(
        withRewritten(document, poolKey(name), Time{0}, [&](Value& object) { setField(object, path, value); }));
}

std::string asUtf16(std::string_view ascii) {
    std::string bytes = "\xff\xfe";
    for (const char c : ascii) (bytes += c) += '\0';
    return bytes;
}

void collectContainers(Value& tree, std::vector<Value*>& found) {
    if (!tree.children().empty()) found.push_back(&tree);
    for (Value& child : tree.children()) collectContainers(child, found);
}

/// Gives whether it took nothing away that could have had a comment.
bool changeAtRandom(Value& tree, std::mt19937& random) {
    const Value news[] = {Value::number(7),
                          Value::string("a: b, [c] # d"),
                          Value::string("two\nlines\n"),
                          Value::string("yes"),
                          Value::list({Value::map({{"é", Value::string("")}})}),
                          Value::map()};
    std::vector<Value*> containers;
    collectContainers(tree, containers);
    Value& container = *containers[random() % containers.size()];
    std::vector<Value>& children = container.children();
    const auto child = children.begin() + static_cast<std::ptrdiff_t>(random() % children.size());
    Value added = news[random() % std::size(news)];
    const unsigned how = children.size() == 1 ? random() % 2 : random() % 3;
    added.setKey(container.isList() ? "" : how == 0 ? fmt::format("k{}", random()) : child->key());
    if (how == 2) children.erase(child);
    if (how == 1) *child = added;
    if (how == 0) children.insert(child, added);
    return how == 0;
}

} // namespace

TEST_CASE("Every sample, lesson and case is saved as the bytes that it was", "[saving]") {
    const Folder folder;
    int saved = 0;
    for (const std::string& path : everyYamlFile()) {
        auto files = OpenedFiles::read({path});
        if (!files) continue; // A case of bad input.
        INFO(path);
        REQUIRE(files->save(files->document(), folder / "copy.yaml", {}));
        CHECK(readBytes(folder / "copy.yaml") == readBytes(path));
        ++saved;
    }
    CHECK(saved > 250);
}

TEST_CASE("An edit changes only the bytes that it must", "[saving]") {
    struct Case {
        const char *name, *text, *value, *want;
    };
    const Case cases[] = {
        {"a number", "a: 1  # one\nb: 2\n", "{a: 5, b: 2}", "a: 5  # one\nb: 2\n"},
        {"quotes stay", "a: \"x\"\n", "{a: z}", "a: \"z\"\n"},
        {"after letters of two bytes", "é: ü # ñ\nb: 1\n", "{é: ü, b: 2}", "é: ü # ñ\nb: 2\n"},
        {"a new member", "a:\n    b: 1 # one\n# next\nc: 2", "{a: {b: 1, d: [x]}, c: 2}",
         "a:\n    b: 1 # one\n    d:\n    - x\n# next\nc: 2"},
        {"a member goes", "a: 1\n# about b\nb: 2 # two\nc: 3\n", "{a: 1, c: 3}", "a: 1\n# about b\nc: 3\n"},
        {"the first of an item goes", "l:\n- a: 1\n  # about b\n  b: 2\n", "{l: [{b: 2}]}",
         "l:\n- # about b\n  b: 2\n"},
        {"in flow style", "a: {b: 1,  c: 2} # x\n", "{a: {c: 2, d: 'p, q'}}", "a: {c: 2, d: 'p, q'} # x\n"},
        {"an item takes its neighbour's style", "l:\n- {at: 1m} # x\n- {at: 3m}\n",
         "{l: [{at: 1m}, {at: 2m}, {at: 3m}]}", "l:\n- {at: 1m} # x\n- {at: 2m}\n- {at: 3m}\n"},
        {"an alias stays", "a: &x {k: 1}\nb: *x\nc: 1\n", "{a: {k: 1}, b: {k: 1}, c: 2}",
         "a: &x {k: 1}\nb: *x\nc: 2\n"},
        {"its anchor changes", "a: &x {k: 1} # x\nb: *x # y\n", "{a: {k: 2}, b: {k: 1}}",
         "a: &x {k: 2} # x\nb: {k: 1} # y\n"},
        {"a merged member", "a: &x {k: 1}\nb: {<<: *x, j: 1}\n", "{a: {k: 1}, b: {k: 2, j: 1}}",
         "a: &x {k: 1}\nb: {<<: *x, j: 1, k: 2}\n"},
        {"a member moves", "l:\n- a: 1\n  b: 2 # two\n", "{l: [{a: 1, c: {b: 2}}]}",
         "l:\n- a: 1\n  # two\n  c:\n    b: 2\n"},
        {"nothing stays", "a: 1 # one\nb: 2\n", "{c: 3}", "# one\nc: 3\n"},
    };
    for (const Case& c : cases) DYNAMIC_SECTION(c.name) {
            CHECK(edited(c.text, patchYaml(c.text, valueOfYaml(c.text), valueOfYaml(c.value))) == c.want);
        }
}

TEST_CASE("Any edit of any document reads back, and one that only adds keeps every line", "[saving]") {
    std::mt19937 random(1);
    for (const std::string& path : everyYamlFile()) {
        const std::string whole = files::readContent(path).value().bytes;
        parseYaml(whole, [&](const Value& before, std::string_view text) {
            Value after = before;
            if (text.empty() || after.children().empty()) return;
            const bool first = changeAtRandom(after, random), second = changeAtRandom(after, random);
            const std::string result = edited(text, patchYaml(text, before, after));
            INFO(path << "\n" << result);
            REQUIRE(valueOfYaml(result) == after);
            for (const std::string_view line : split(text, '\n'))
                if (const std::size_t comment = line.find("# "); first && second && comment != line.npos)
                    REQUIRE(result.find(line.substr(comment)) != std::string::npos);
        });
    }
}

TEST_CASE("Objects come, go and change in a file that is otherwise left alone", "[saving]") {
    const std::string text = readBytes(STOWAGE_SOURCE_DIR "/tests/engine/manifest/own-file.yaml").value();
    const Document document = documentOf(text);
    const Value account =
        valueOfYaml("{apiVersion: v1, kind: ServiceAccount, metadata: {name: trainer, labels: {a: b}}}");
    CHECK(orThrow(withScenarioField(document, "until", Value::string("3h"))).toYaml() ==
          replaced(text, ": 2h ", ": 3h "));
    CHECK(withField(document, "h100", "metadata.name", Value::string("big")).toYaml() ==
          replaced(text, "name: h100", "name: big"));
    CHECK(orThrow(withObject(document, account)).toYaml() ==
          replaced(text, "name: trainer", "name: trainer, labels: {a: b}"));
    CHECK(orThrow(withObject(document, valueOfYaml(pool("new", 1)))).toYaml() ==
          text + "---\n" + toYaml(valueOfYaml(pool("new", 1))));

    const std::size_t from = text.find("---\n# Two objects of one name"), to = text.find("---\n# Submit this");
    CHECK(orThrow(withoutObject(document, {{}, Name("ConfigMap"), {}, Name("settings")})).toYaml() ==
          text.substr(0, from) + text.substr(to));
}

TEST_CASE("A line break of Unicode's does not shift an edit to another object", "[saving]") {
    const std::string text =
        "#" + replaced("~~~~~~~~~~~~", "~", "\u2028#") + "\n" + pool("a", 1) + "---\n" + pool("b", 2);
    CHECK(withField(documentOf(text), "a", "spec.replicas", Value::number(5)).toYaml() == replaced(text, ": 1", ": 5"));
}

TEST_CASE("Twins with a generateName keep their names when one of them is edited", "[saving]") {
    const std::string twin = "---\n{apiVersion: v1, kind: Namespace, metadata: {generateName: a-}}\n";
    Document document = documentOf(twin + twin + twin);
    Value first = document.manifests().front()->tree();
    setField(first, "metadata.labels.b", Value::string("c"));
    document = orThrow(withObject(document, first));
    CHECK(haveSameObjects(documentOf(document.toYaml()), document));
}

TEST_CASE("An item of a long list is edited by itself", "[saving]") {
    std::string text = "apiVersion: stowage/v1\nkind: NodePoolList\nitems:\n";
    for (int i = 0; i < 300; ++i)
        text += fmt::format("- metadata: {{name: p{0}}}\n  spec: {{machine: m{0}}} # {0}\n", i);
    Document document = withField(documentOf(text), "p7", "spec.replicas", Value::number(2));
    document.remove(poolKey("p9"));
    CHECK(document.toYaml() == replaced(replaced(text, "m7}", "m7, replicas: 2}"),
                                        "- metadata: {name: p9}\n  spec: {machine: m9} # 9\n", ""));
}

TEST_CASE("A file keeps its encoding and its line ends", "[saving]") {
    const auto inForm = [](int form, const std::string& first, const std::string& second) {
        const std::string windows = replaced(first + second, "\n", "\r\n");
        const std::string forms[] = {windows, "\xef\xbb\xbf" + windows, asUtf16(windows),
                                     replaced(first, "\n", "\r\n") + second};
        return forms[form];
    };
    const int form = GENERATE(0, 1, 2, 3);
    const Folder folder;
    const std::string second = "---\n" + pool("b", 1), bytes = inForm(form, pool("a", 1), second);
    OpenedFiles files = orThrow(OpenedFiles::read({folder.write("in.yaml", bytes)}));
    const Document read = files.document();
    REQUIRE(files.save(withField(read, "a", "spec.maxReplicas", Value::number(9)), folder / "in.yaml", {}));
    CHECK(readBytes(folder / "in.yaml") == inForm(form, pool("a", 1) + "  maxReplicas: 9\n", second));
    REQUIRE(files.save(read, folder / "in.yaml", {}));
    CHECK(readBytes(folder / "in.yaml") == bytes);
}

TEST_CASE("A save does not write over another program's change unless it is told to", "[saving]") {
    const Folder folder;
    OpenedFiles files = orThrow(OpenedFiles::read({folder.write("in.yaml", pool("a", 1))}));
    const Document mine = withField(files.document(), "a", "spec.replicas", Value::number(2));
    CHECK_FALSE(files.haveNews());
    const std::string path = folder.write("in.yaml", pool("a", 33));
    CHECK(files.haveNews());
    CHECK_FALSE(files.save(mine, path, {}));
    CHECK(readBytes(path) == pool("a", 33));
    CHECK(files.save(mine, path, {.overwritesChanges = true}));
    CHECK(readBytes(path) == pool("a", 2));
    CHECK_FALSE(files.haveNews());
}

TEST_CASE("A copy of a private file is private", "[saving]") {
    const Folder folder;
    const fs::perms owner = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(folder.write("private.yaml", pool("a", 1)), owner);
    fs::permissions(folder.write("public.yaml", pool("b", 1)), owner | fs::perms::others_read);
    const char* target = GENERATE("new.yaml", "public.yaml");
    OpenedFiles files = orThrow(OpenedFiles::read({folder / GENERATE("private.yaml", ".")}));
    REQUIRE(files.save(files.document(), folder / target, {}));
    CHECK(fs::status(folder / target).permissions() == owner);
}

TEST_CASE("Two sets of edits go together unless they touch one field", "[saving]") {
    const auto scenario = [](const char* entries) {
        return fmt::format("---\n{{apiVersion: stowage/v1, kind: Scenario, spec: {{timeline: [{}]}}}}\n", entries);
    };
    const auto merged = [](const std::string& base, const std::string& mine, const std::string& theirs) {
        return mergeDocuments(documentOf(base), documentOf(mine), documentOf(theirs));
    };
    const std::string more = "  maxReplicas: 9\n", other = "---\n" + pool("b", 1);
    const Merged both = merged(pool("a", 1) + other + scenario(""), pool("a", 2) + scenario("{at: 1m, drain: a-0}"),
                               pool("a", 1) + more + other + scenario("{at: 2m, drain: a-1}"));
    CHECK(both.conflicts.empty());
    CHECK(haveSameObjects(both.document,
                          documentOf(pool("a", 2) + more + scenario("{at: 2m, drain: a-1}, {at: 1m, drain: a-0}"))));

    using Conflicts = std::vector<std::string>;
    CHECK(merged(pool("a", 1), pool("a", 2), pool("a", 3)).conflicts == Conflicts{"NodePool/a: spec.replicas"});
    CHECK(merged(pool("a", 1) + other, other, pool("a", 3) + other).conflicts == Conflicts{"NodePool/a"});
    CHECK(merged(pool("a", 1) + other, pool("a", 2) + other, other).conflicts == Conflicts{"NodePool/a"});
}

} // namespace stowage::manifest
