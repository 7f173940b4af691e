# An API made up for the tests, in the ways that Gitea's Swagger file is not.
openapi: 3.1.0
servers: [{ url: "https://pets.test/v2/" }]
components:
  securitySchemes:
    key: { type: apiKey, in: header, name: X-Key }
  schemas:
    Named:
      required: [name]
      properties:
        name: { type: string, description: "Its {{name}}: \"quoted\" # text" }
    Pet:
      allOf:
        - $ref: "#/components/schemas/Named"
        - properties:
            id: { type: string, readOnly: true }
            nickName: { type: [string, "null"], enum: ["null", "a, b"] }
            age: { anyOf: [{ type: integer, exclusiveMinimum: 0 }, { type: "null" }] }
            count: { type: integer }
            pin: { type: string, format: password, writeOnly: true }
            mother: { $ref: "#/components/schemas/Pet" }
            extra: { oneOf: [{ type: string }, { type: boolean }] }
            "?": { type: string }
            keepers:
              type: array
              items:
                allOf:
                  - $ref: "#/components/schemas/Named"
                  - properties: { token: { type: string, readOnly: true } }
            doors:
              type: array
              items: { properties: { secret: { type: string } } }
  responses:
    Pet:
      description: A pet.
      content:
        application/json:
          schema: { properties: { data: { $ref: "#/components/schemas/Pet" }, took: { type: number } } }
paths:
  /broken: { get: { parameters: 7 } }
  /shops/{id}/pets:
    post:
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/Pet" } } } }
      responses: { 202: { $ref: "#/components/responses/Pet" } }
    get:
      parameters: [{ name: pageToken, in: query, schema: { type: string } }]
      responses:
        200:
          description: Pets.
          content:
            application/json:
              schema:
                properties:
                  pets: { type: array, items: { $ref: "#/components/schemas/Pet" } }
                  meta: { properties: { nextPageToken: { type: string } } }
  /shops/{shop}/pets/{petId}:
    get: { responses: { 200: { $ref: "#/components/responses/Pet" } } }
    delete: { responses: { 204: { description: Gone. } } }
    patch:
      requestBody: { content: { application/merge-patch+json: { schema: { $ref: "#/components/schemas/Pet" } } } }
      responses: { 200: { $ref: "#/components/responses/Pet" } }
