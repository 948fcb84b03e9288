package web

import (
	"bufio"
	"net"
	"net/http"
	"strings"
	"time"
)

// A client has clientPatience for sending a body, and for taking each part of a response, plus
// what the bytes need at slowestBytesPerSecond.
const (
	clientPatience        = 30 * time.Second
	slowestBytesPerSecond = 32 << 10
)

func deadlineFor(bytes int64) time.Time {
	return time.Now().Add(clientPatience + time.Duration(bytes/slowestBytesPerSecond)*time.Second)
}

// boundReading drops a client that dribbles its body. The server lifts the deadline at the body's end.
func boundReading(control *http.ResponseController, r *http.Request) {
	if r.ContentLength == 0 {
		return
	}
	most := int64(MaxBodyBytes)
	if strings.HasPrefix(r.Header.Get("Content-Type"), "multipart/") && r.Header.Get("Authorization") != "" {
		most = MaxUploadBytes
	}
	if r.ContentLength > 0 {
		most = min(most, r.ContentLength)
	}
	_ = control.SetReadDeadline(deadlineFor(most)) // It fails only on a connection that is gone.
}

// response notes its status, and drops a client that has stopped reading.
type response struct {
	http.ResponseWriter
	control http.ResponseController
	status  int
}

func (w *response) WriteHeader(status int) {
	w.status = status
	w.ResponseWriter.WriteHeader(status)
}

func (w *response) Write(p []byte) (int, error) {
	if w.status == 0 {
		w.status = http.StatusOK
	}
	_ = w.control.SetWriteDeadline(deadlineFor(int64(len(p)))) // If it fails, so does the write.
	return w.ResponseWriter.Write(p)
}

// Flush and Hijack are for middleware that does not know of Unwrap.
func (w *response) Flush() { _ = w.control.Flush() }

func (w *response) Hijack() (net.Conn, *bufio.ReadWriter, error) { return w.control.Hijack() }

func (w *response) Unwrap() http.ResponseWriter { return w.ResponseWriter }
