// An OpenXR runtime that passes every call on to Monado, and adds faults that other runtimes have:
//
// - It lists a depth format, and refuses a depth swapchain.
// - It lists STAGE, and cannot locate the eyes in it.
// - From frame 20 on it predicts negative display times, and it refuses the times of frames 10 to 12.
// - It breaks a rule of Vulkan in each xrEndFrame.

#include <dlfcn.h>
#include <openxr/openxr.h>
#include <openxr/openxr_loader_negotiation.h>

#include <string_view>

namespace {

PFN_xrGetInstanceProcAddr get_real;
PFN_xrCreateSession real_create_session;
PFN_xrCreateSwapchain real_create_swapchain;
PFN_xrCreateReferenceSpace real_create_space;
PFN_xrLocateViews real_locate_views;
PFN_xrWaitFrame real_wait_frame;
PFN_xrEndFrame real_end_frame;

void* device;
XrSpace stage;
int frame;

bool refuses_time() { return frame >= 10 && frame <= 12; }

XrResult create_session(XrInstance instance, const XrSessionCreateInfo* info, XrSession* session) {
    // XrGraphicsBindingVulkanKHR: its type, `next`, the instance, the physical device, the device.
    device = static_cast<void* const*>(info->next)[4];
    return real_create_session(instance, info, session);
}

XrResult create_swapchain(XrSession session, const XrSwapchainCreateInfo* info, XrSwapchain* chain) {
    if (info->usageFlags & XR_SWAPCHAIN_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT) {
        return XR_ERROR_FEATURE_UNSUPPORTED;
    }
    return real_create_swapchain(session, info, chain);
}

XrResult create_space(XrSession session, const XrReferenceSpaceCreateInfo* info, XrSpace* space) {
    const XrResult result = real_create_space(session, info, space);
    if (info->referenceSpaceType == XR_REFERENCE_SPACE_TYPE_STAGE) stage = *space;
    return result;
}

XrResult locate_views(XrSession session, const XrViewLocateInfo* info, XrViewState* state,
                      uint32_t capacity, uint32_t* count, XrView* views) {
    if (refuses_time()) return XR_ERROR_TIME_INVALID;
    const XrResult result = real_locate_views(session, info, state, capacity, count, views);
    if (info->space == stage) state->viewStateFlags = 0;
    return result;
}

XrResult wait_frame(XrSession session, const XrFrameWaitInfo* info, XrFrameState* state) {
    const XrResult result = real_wait_frame(session, info, state);
    if (++frame >= 20) state->predictedDisplayTime -= 17855724683963200;
    return result;
}

XrResult end_frame(XrSession session, const XrFrameEndInfo* info) {
    // Resetting no fences is harmless, but not valid.
    using ResetFences = int (*)(void*, uint32_t, const void*);
    void* vulkan = dlopen("libvulkan.so.1", RTLD_NOW);
    reinterpret_cast<ResetFences>(dlsym(vulkan, "vkResetFences"))(device, 0, nullptr);
    return refuses_time() ? XR_ERROR_TIME_INVALID : real_end_frame(session, info);
}

XrResult get_function(XrInstance instance, const char* name, PFN_xrVoidFunction* function) {
    const XrResult result = get_real(instance, name, function);
    const auto wrap = [&]<typename F>(std::string_view wrapped, F& real, F faulty) {
        if (name == wrapped && XR_SUCCEEDED(result)) {
            real = reinterpret_cast<F>(*function);
            *function = reinterpret_cast<PFN_xrVoidFunction>(faulty);
        }
    };
    wrap("xrCreateSession", real_create_session, &create_session);
    wrap("xrCreateSwapchain", real_create_swapchain, &create_swapchain);
    wrap("xrCreateReferenceSpace", real_create_space, &create_space);
    wrap("xrLocateViews", real_locate_views, &locate_views);
    wrap("xrWaitFrame", real_wait_frame, &wait_frame);
    wrap("xrEndFrame", real_end_frame, &end_frame);
    return result;
}

}  // namespace

extern "C" XrResult xrNegotiateLoaderRuntimeInterface(const XrNegotiateLoaderInfo* info,
                                                      XrNegotiateRuntimeRequest* request) {
    void* monado = dlopen("libopenxr_monado.so", RTLD_NOW);
    const auto negotiate = reinterpret_cast<PFN_xrNegotiateLoaderRuntimeInterface>(
        dlsym(monado, "xrNegotiateLoaderRuntimeInterface"));
    const XrResult result = negotiate(info, request);
    get_real = request->getInstanceProcAddr;
    request->getInstanceProcAddr = get_function;
    return result;
}
