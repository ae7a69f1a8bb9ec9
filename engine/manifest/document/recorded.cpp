#include "engine/manifest/document/recorded.hpp"

#include "engine/manifest/document/reader.hpp"

namespace stowage::manifest {

bool isRecorded(const Value& object) {
    const Value& metadata = object["metadata"];
    return !metadata["creationTimestamp"].isNull() || !metadata["uid"].isNull() ||
           !metadata["resourceVersion"].isNull();
}

Value notForApply(Value object) {
    if (isRecorded(object)) object.member("metadata").set("resourceVersion", Value::string(kNotForApply));
    return object;
}

ManifestPtr notForApply(const ManifestPtr& manifest) {
    Value object = manifest->tree();
    if (!isRecorded(object) || object["metadata"]["resourceVersion"].text() == kNotForApply) return manifest;
    return readValue(notForApply(std::move(object)), manifest->location.file.view()).value();
}

Value withoutServerFields(Value object) {
    object.erase("status");
    if (Value* metadata = object.find("metadata"))
        for (const char* field : {"uid", "resourceVersion", "generation", "creationTimestamp", "managedFields"})
            metadata->erase(field);
    return object;
}

} // namespace stowage::manifest
