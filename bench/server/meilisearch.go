package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"time"

	"github.com/tidwall/gjson"
)

const meilisearchPath = "/indexes/wines/search"

// A document has all that the graph knows of a wine's names, so that Meilisearch finds "Shiraz" and "CdP" too.
const wineDocuments = `MATCH (w:Wine)
	WITH w, COLLECT { MATCH (w)-[:FROM_REGION]->()-[:WITHIN*0..]->(r:Region) RETURN DISTINCT r } AS regions,
		COLLECT { MATCH (w)-[:OF_VARIETY]->()-[:CLONE_OF*0..]->(v:Variety) RETURN DISTINCT v } AS varieties
	RETURN w { .id, .title, .designation, .vintage, .style, .points, .price,
		winery: [(w)-[:MADE_BY]->(m) | m.name][0], regions: [r IN regions | r.name], varieties: [v IN varieties | v.name],
		country: [r IN regions WHERE r.level = 'COUNTRY' | r.name][0], aliases: reduce(found = [], t IN regions + varieties | found + coalesce(t.aliases, [])),
		descriptors: COLLECT { MATCH (w)<-[:REVIEWS]-()-[:MENTIONS]->()-[:KIND_OF*0..]->(d:Descriptor) RETURN DISTINCT d.name },
		notes: [(w)<-[:REVIEWS]-(r) | r.text] }`

var meilisearchSettings = vars{
	"searchableAttributes": []string{"title", "winery", "varieties", "regions", "style", "aliases", "notes"},
	"filterableAttributes": []string{"country", "regions", "varieties", "points", "price", "descriptors"},
	"sortableAttributes":   []string{"points"},
	"stopWords":            []string{"a", "an", "and", "for", "from", "in", "of", "the", "to", "with", "wine", "wines"},
	"rankingRules":         []string{"words", "typo", "proximity", "attribute", "sort", "exactness", "points:desc"},
	"faceting":             vars{"maxValuesPerFacet": 10, "sortFacetValuesBy": vars{"*": "count"}},
}

// startMeilisearch returns when it has indexed the graph's wines. The function that it gives stops it.
func (s settings) startMeilisearch(ctx context.Context, db *database) (server *process, stop func(), err error) {
	documents, err := db.rows(ctx, wineDocuments, nil)
	if err != nil {
		return nil, nil, err
	}
	folder, err := os.MkdirTemp("", "winegraph-meilisearch")
	if err != nil {
		return nil, nil, err
	}
	server, err = startProcess(ctx, "/health", func(address string) *exec.Cmd {
		cmd := exec.Command(s.meilisearch, "--no-analytics", "--http-addr", address, "--log-level", "ERROR", "--http-payload-size-limit", "4GB")
		cmd.Dir = folder
		return cmd
	})
	if err != nil {
		return nil, nil, fmt.Errorf("%w (-meilisearch names the program, which conda-forge has)", err)
	}
	server.path = meilisearchPath
	stop = func() {
		server.stop()
		_ = os.RemoveAll(folder)
	}
	if err = awaitTask(server, http.MethodPatch, "/indexes/wines/settings", meilisearchSettings); err == nil {
		err = awaitTask(server, http.MethodPost, "/indexes/wines/documents?primaryKey=id", documents)
	}
	if err != nil {
		stop()
	}
	return server, stop, err
}

// awaitTask sends a request that Meilisearch queues, and waits for its end.
func awaitTask(server *process, method, path string, body any) error {
	task, err := sendJSON(method, server.url+path, body)
	for id := task.Get("taskUid").Raw; err == nil && task.Get("status").Str != "succeeded"; time.Sleep(200 * time.Millisecond) {
		if status := task.Get("status").Str; status != "enqueued" && status != "processing" {
			return fmt.Errorf("%s %s: %s", method, path, task.Raw)
		}
		task, err = sendJSON(http.MethodGet, server.url+"/tasks/"+id, nil)
	}
	return err
}

func sendJSON(method, url string, body any) (gjson.Result, error) {
	encoded, err := json.Marshal(body)
	if err != nil {
		return gjson.Result{}, err
	}
	request, err := http.NewRequest(method, url, bytes.NewReader(encoded))
	if err != nil {
		return gjson.Result{}, err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return gjson.Result{}, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	return gjson.ParseBytes(answer), err
}

var cardAttributes = []string{"id", "title", "vintage", "points", "price", "winery", "varieties", "regions"}

func searchShelf(ours vars) vars {
	filter := ours["filter"].(vars)
	return vars{
		"limit": 24, "sort": []string{"points:desc"}, "attributesToRetrieve": cardAttributes,
		"filter": fmt.Sprintf("%s AND regions = %q AND price <= %d AND descriptors = %q AND descriptors != oak", ofVariety(filter),
			filter["region"].([]string)[0], filter["price"].(vars)["lte"], filter["descriptors"].(vars)["all"].([]string)[0]),
	}
}

func searchFacets(ours vars) vars {
	return vars{"limit": 0, "filter": ofVariety(ours["filter"].(vars)), "facets": []string{"country", "varieties", "descriptors"}}
}

func ofVariety(filter vars) string {
	return fmt.Sprintf("varieties = %q AND points >= %d", filter["variety"].([]string)[0], filter["points"].(vars)["gte"])
}

func searchText(ours vars) vars {
	return vars{
		"q": ours["text"], "limit": 10, "matchingStrategy": "all",
		"attributesToRetrieve": cardAttributes, "attributesToCrop": []string{"notes"}, "cropLength": 30,
	}
}

func (c *comparison) timeMeilisearch(ctx context.Context) error {
	server, stop, err := c.startMeilisearch(ctx, c.db)
	if err != nil {
		return err
	}
	defer stop()
	c.engine = map[string]result{}
	for _, op := range c.operations {
		if op.search == nil {
			continue
		}
		bodies := c.requests(op, c.specimens, func(ours, _ vars) vars { return op.search(ours) })
		if c.engine[op.name], err = c.measureBoth(ctx, server, bodies); err != nil {
			return err
		}
	}
	return nil
}
