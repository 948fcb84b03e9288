//go:build torch

package tensor

/*
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

// gotch compiles these. It has no Go binding for the first, and that of the second leaks a string.
void at_set_num_threads(int threads);
void atg_gelu(void **out, void *self, char *approximate, int length);

static void exact_gelu(void *out, void *self) { atg_gelu(out, self, "none", 4); }

static void keep_freed_memory(void) {
#ifdef __GLIBC__
	mallopt(M_MMAP_THRESHOLD, 32 << 20);
	mallopt(M_TRIM_THRESHOLD, 256 << 20);
	mallopt(M_TOP_PAD, 64 << 20);
#endif
}
*/
import "C"

import (
	"errors"
	"runtime"
	"strings"
	"unsafe"

	"github.com/sugarme/gotch/libtch"
)

// Device is where tensors live.
type Device int32

// The devices. CUDA is the first that CUDA_VISIBLE_DEVICES leaves.
const (
	CPU  Device = -1
	CUDA Device = 0
)

func (d Device) String() string {
	if d == CPU {
		return "cpu"
	}
	return "cuda"
}

// Claim readies the calling goroutine for tensor work, in which one operator may use that many threads.
// It keeps its thread for good, since libtorch's last error and gradient mode are thread-local.
func Claim(threads int) {
	runtime.LockOSThread()
	C.at_set_num_threads(C.int(threads))
	// Otherwise each batch hands its memory back to the kernel, and the next faults it in again.
	C.keep_freed_memory()
	libtch.AtGradSetEnabled(0)
}

// Gelu is the exact GELU.
func (s *Scope) Gelu(x Tensor) Tensor {
	C.exact_gelu(unsafe.Pointer(s.out), unsafe.Pointer(x))
	return s.take()
}

// failure is the panic that carries libtorch's error up to Catch.
type failure struct{ error }

// Fail abandons the work under the nearest Catch.
func Fail(err error) { panic(failure{err}) }

// Catch runs work, and returns the error of the first operator that fails in it.
func Catch(work func()) (err error) {
	defer func() {
		switch recovered := recover().(type) {
		case nil:
		case failure:
			err = recovered.error
		default:
			panic(recovered)
		}
	}()
	work()
	return nil
}

func check() {
	message := unsafe.Pointer(libtch.GetAndResetLastErr())
	if message == nil {
		return
	}
	defer free(message)
	// A C++ stack trace follows the first line.
	cause, _, _ := strings.Cut(C.GoString((*C.char)(message)), "\n")
	Fail(errors.New("libtorch: " + cause))
}

func free(block unsafe.Pointer) { C.free(block) }
