package blob

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/url"
	"os"
	"path"
	"strings"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"

	"github.com/winegraph/winegraph/kg"
)

type bucket struct {
	client       *minio.Client
	name, prefix string
}

func openBucket(ctx context.Context, location string) (*bucket, error) {
	address, err := url.Parse(location)
	if err != nil || address.Scheme != "s3" || address.Host == "" {
		return nil, kg.Errorf(kg.Invalid, "a bucket is written s3://bucket/prefix?endpoint=https://host&region=name")
	}
	if address.User != nil {
		return nil, kg.Errorf(kg.Invalid, "give the bucket's key in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, not in its URL")
	}
	client, err := newClient(address.Query())
	if err != nil {
		return nil, err
	}
	exists, err := client.BucketExists(ctx, address.Host)
	if err != nil {
		return nil, kg.Errorf(kg.Unavailable, "cannot use the bucket %q at %s: %v", address.Host, client.EndpointURL(), err)
	}
	if !exists {
		return nil, kg.Errorf(kg.Invalid, "there is no bucket %q at %s; create it first", address.Host, client.EndpointURL())
	}
	return &bucket{client: client, name: address.Host, prefix: strings.Trim(address.Path, "/")}, nil
}

func newClient(options url.Values) (*minio.Client, error) {
	for name := range options {
		if name != "endpoint" && name != "region" {
			return nil, kg.Errorf(kg.Invalid, "a bucket's URL takes endpoint and region, not %.40q", name)
		}
	}
	endpoint, err := url.Parse(cmp.Or(
		options.Get("endpoint"), os.Getenv("AWS_ENDPOINT_URL_S3"), os.Getenv("AWS_ENDPOINT_URL"), "https://s3.amazonaws.com"))
	if err != nil || endpoint.Host == "" || endpoint.Scheme != "http" && endpoint.Scheme != "https" {
		return nil, kg.Errorf(kg.Invalid, "a bucket's endpoint is written https://host or http://host:port")
	}
	return minio.New(endpoint.Host, &minio.Options{
		Creds:  credentials.NewChainCredentials(credentialSources()),
		Secure: endpoint.Scheme == "https",
		Region: cmp.Or(options.Get("region"), os.Getenv("AWS_REGION")),
	})
}

// credentialSources asks for a role only where the platform (EKS, ECS) says that it offers one.
// Otherwise the client would probe the instance metadata address, and hang where there is none.
func credentialSources() []credentials.Provider {
	sources := []credentials.Provider{&credentials.EnvAWS{}, &credentials.FileAWSCredentials{}}
	if cmp.Or(
		os.Getenv("AWS_WEB_IDENTITY_TOKEN_FILE"),
		os.Getenv("AWS_CONTAINER_CREDENTIALS_RELATIVE_URI"),
		os.Getenv("AWS_CONTAINER_CREDENTIALS_FULL_URI"),
	) != "" {
		sources = append(sources, &credentials.IAM{})
	}
	return sources
}

func (b *bucket) key(hash string) string { return path.Join(b.prefix, hash[:2], hash) }

func (b *bucket) spool() (*os.File, error) { return os.CreateTemp("", spoolPattern) }

func (b *bucket) commit(ctx context.Context, hash string, spooled *os.File, size int64) error {
	_, err := b.client.PutObject(ctx, b.name, b.key(hash), io.NewSectionReader(spooled, 0, size), size,
		minio.PutObjectOptions{SendContentMd5: true, DisableContentSha256: true})
	return err
}

func (b *bucket) open(ctx context.Context, hash string) (io.ReadCloser, error) {
	// Core sends the request now; the plain client would report a missing key on the first read.
	content, _, _, err := minio.Core{Client: b.client}.GetObject(ctx, b.name, b.key(hash), minio.GetObjectOptions{})
	if minio.ToErrorResponse(err).Code == minio.NoSuchKey {
		return nil, notFound(hash)
	}
	if err != nil {
		return nil, fmt.Errorf("open blob %s: %w", hash, err)
	}
	return content, nil
}

func (b *bucket) remove(ctx context.Context, hash string) error {
	return b.client.RemoveObject(ctx, b.name, b.key(hash), minio.RemoveObjectOptions{})
}
